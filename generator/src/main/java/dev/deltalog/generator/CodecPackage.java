package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Sends the codecs of the schemas in this package to another package. Without it they sit beside their schemas. */
@Target(ElementType.PACKAGE)
@Retention(RetentionPolicy.CLASS)
public @interface CodecPackage {
    /** The qualified name of that package. */
    String value();
}
