package dev.deltalog.generator.internal.hints;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a string that holds JSON, which some writers log as the object itself. That object reads as its text. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface JsonText {}
