package dev.deltalog.runtime.internal.text;

import dev.deltalog.model.types.DataType;

/** Tells the author of a predicate how a value of each type is written. */
public final class LiteralForms {
    private static final String NUMBER = "a number is written like 42, -1234.5 or 1e6, without separators or a unit";
    private static final String ONLY_NULL_TESTS = "a value of this type can only be tested with IS NULL or IS NOT NULL";

    private LiteralForms() {}

    /** A clause for an error message, which gives the accepted form by example. */
    public static String of(DataType type) {
        return switch (type.valueClass()) {
            case STRING -> "a string needs single quotes";
            case LONG, INTEGER, SHORT, BYTE, BIG_DECIMAL -> NUMBER;
            case FLOAT, DOUBLE -> NUMBER + ", or as 'NaN', 'Infinity' or '-Infinity'";
            case BOOLEAN -> "a boolean is TRUE or FALSE";
            case BYTES -> "a binary value is written as pairs of hexadecimal digits, like X'00ff'";
            case LOCAL_DATE -> "a date is a day of the calendar written as 'yyyy-MM-dd', like '2025-03-01'";
            case INSTANT ->
                "a " + type + " is written as 'yyyy-MM-dd HH:mm:ss' with an optional fraction and zone,"
                        + " like '2025-03-01 14:30:00' or '2025-03-01T14:30:00.5+01:00'";
            case LOCAL_DATE_TIME ->
                "a " + type + " is written as 'yyyy-MM-dd HH:mm:ss' with an optional fraction and no zone,"
                        + " like '2025-03-01 14:30:00'";
            case NONE -> ONLY_NULL_TESTS;
        };
    }
}
