package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a field a name on the wire other than that of its accessor. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface WireName {
    /** The JSON key and Parquet column name. */
    String value();
}
