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
 * it is {@code Optional}, {@code @Nullable} or has a {@code @Value.Default}. Its type is one of these:
 *
 * <ul>
 *   <li>{@code String}, {@code boolean}, {@code int}, {@code long}, {@code float}, {@code double}, {@code BigDecimal},
 *       {@code Instant}, {@code UUID}, {@code Bytes}, a required {@code byte[]}, {@code StringMap}, {@code JsonObject} or {@code JsonValue};
 *   <li>an {@code OpenEnum}, or a {@link ClosedEnum};
 *   <li>the value class of a wire type, or a {@linkplain #discriminator() union};
 *   <li>a type with a {@link WireCodec};
 *   <li>a {@code List}, a {@code Set} or a {@code Map} from strings, of any type in this list.
 * </ul>
 *
 * <p>Collections keep their order, except that a required set of a closed enum takes the enum's. A set reads a repeated element
 * once, and a map refuses a repeated key. What a codec reads is unmodifiable, but a builder copies only an outermost collection
 * outside an {@code Optional}. A schema may contain itself, but then has no Parquet codec. Decimals and times are text in
 * Parquet, whose decimal has one scale and whose timestamp lacks range or precision.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface WireType {
    /**
     * Whether any JSON object is a valid value. A field of an unexpected type then reads as absent, and is kept among
     * the unknown fields.
     */
    boolean freeForm() default false;

    /**
     * Whether this is an envelope, of whose fields at most one is set. The codecs neither read nor write a value that
     * sets two. Unknown fields do not count.
     *
     * <p>To make the builder refuse too, call the codec's {@code checkOneOf(this)} from a {@code Value.Check} method.
     */
    boolean oneOf() default false;

    /**
     * Whether the value is an array on the wire, with no object around it. The schema's one field is a required {@code
     * List} or {@code Set} of the elements. It sets no other option, and is not {@code Extensible}.
     */
    boolean array() default false;

    /**
     * Makes a sealed interface a union of the schemas that it permits, and names the field that tells them apart. That
     * field holds a member's {@link WireName}, or else the name of its value class. A union has any name, and no
     * {@code @Value.Immutable}.
     *
     * <p>A reader takes the discriminator at any position. In Parquet, a union has the discriminator, a struct for each member
     * with fields, and the JSON of the {@link #otherwise} member. Of an unknown member's struct, a reader keeps only the name.
     */
    String discriminator() default "";

    /**
     * Whether this member of a union takes every object whose discriminator names no other member. It is {@code
     * Extensible}, and declares the discriminator as a {@code String} field.
     */
    boolean otherwise() default false;
}
