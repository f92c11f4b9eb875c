package dev.deltalog.generator.internal.hints;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a required field that some writers leave out. A builder still demands it, unless it has a {@code @Value.Default}, but a reader takes this value in its
 * place. JSON that lacked the field is written back without it, unless it was read for replay.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface Fallback {
    /** The value as JSON: {@code true} or {@code false}, the digits of a {@code long}, or an empty map. */
    String value();
}
