package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an Immutables interface named {@code FooSchema} as a record on the wire. The generator writes {@code FooJson},
 * a streaming codec for the value class {@code Foo}.
 *
 * <p>Each abstract {@code getX()} or {@code isX()} accessor is a field, in declaration order. A field is required unless
 * it is {@code Optional}, {@code @Nullable} or has a {@code @Value.Default}. Its type is {@code String}, {@code boolean},
 * {@code int}, {@code long}, {@code double}, {@code StringMap}, {@code JsonObject}, {@code JsonValue}, the value class of
 * another wire type, or a {@code List} of one of these.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface WireType {
    /**
     * Whether any JSON object is a valid value. A field of an unexpected type then reads as absent, and is kept among
     * the unknown fields.
     */
    boolean freeForm() default false;

    /** Whether this is an envelope, of whose fields at most one is set. */
    boolean oneOf() default false;
}
