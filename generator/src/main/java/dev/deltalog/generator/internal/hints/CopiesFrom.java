package dev.deltalog.generator.internal.hints;

import dev.deltalog.generator.NotCopied;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for a {@code FooCopier}, which fills a builder from another schema's value. This schema must declare each field of
 * the other that is not marked {@link NotCopied}, with the same type.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface CopiesFrom {
    /** The other schema interface. */
    Class<?> value();
}
