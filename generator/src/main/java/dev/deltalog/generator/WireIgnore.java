package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an optional accessor whose value lives in memory only: no codec reads or writes it. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface WireIgnore {}
