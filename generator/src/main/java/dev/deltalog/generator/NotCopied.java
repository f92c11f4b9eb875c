package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a field that belongs to its schema alone. A schema that is copied from it, as a remove is from its add, leaves it out. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface NotCopied {}
