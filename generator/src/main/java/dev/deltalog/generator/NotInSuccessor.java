package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an optional field that speaks of one stored value, so that a successor made from that value must not have it.
 * Put it on the schema that is copied from: a field of the add then reaches its remove, but not {@code
 * AddFile.successor()}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface NotInSuccessor {}
