package dev.deltalog.generator.internal.hints;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a boolean that reads as false during replay, as {@code dataChange} does. This saves copying each action. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface Clearable {}
