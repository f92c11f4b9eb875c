package dev.deltalog.model.types;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * The Java class of a type's partition values and statistics. It decides their order and their text in the log, so types
 * that share a class share those too.
 */
public enum ValueClass {
    /** Text, in the order of its UTF-8 bytes. */
    STRING(String.class),
    /** A signed 64-bit integer. */
    LONG(Long.class),
    /** A signed 32-bit integer. */
    INTEGER(Integer.class),
    /** A signed 16-bit integer. */
    SHORT(Short.class),
    /** A signed 8-bit integer. */
    BYTE(Byte.class),
    /** A single-precision number. NaN is above all others, and -0.0 equals 0.0. */
    FLOAT(Float.class),
    /** A double-precision number, ordered as a float is. */
    DOUBLE(Double.class),
    /** An exact number, logged without an exponent. */
    BIG_DECIMAL(BigDecimal.class),
    /** False, and then true. */
    BOOLEAN(Boolean.class),
    /** Unsigned bytes. A partition value is their UTF-8 text, and statistics have no bounds for them. */
    BYTES(byte[].class),
    /** A day, logged as {@code 2025-03-01}. */
    LOCAL_DATE(LocalDate.class),
    /** A point in time, logged in UTC. A partition value keeps the type's whole fraction, and statistics keep milliseconds. */
    INSTANT(Instant.class),
    /** A wall-clock time, logged as an instant is, but without a zone. */
    LOCAL_DATE_TIME(LocalDateTime.class),
    /** The values have no order, and no Java class here. */
    NONE(Void.class);

    private final Class<?> javaClass;

    ValueClass(Class<?> javaClass) {
        this.javaClass = javaClass;
    }

    /** The class itself. That of {@link #NONE} is {@code Void}. */
    public Class<?> javaClass() {
        return javaClass;
    }
}
