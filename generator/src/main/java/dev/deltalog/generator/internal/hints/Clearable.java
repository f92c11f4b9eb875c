package dev.deltalog.generator.internal.hints;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a boolean that a reader can be told to decode as false, which spares its caller a copy of each value. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface Clearable {}
