package dev.deltalog.runtime.internal.protocol.rules;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;

/** The spellings of a column's default that Delta Spark can turn into an Iceberg default. */
final class IcebergLiterals {
    private static final String TEXT = "(?s)'([^'\\\\]|\\\\.)*+'|\"([^\"\\\\]|\\\\.)*+\"";
    private static final String WHOLE = "[-+]?\\d+";
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String LOCAL_TIME = "T\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
    private static final String SPACED_TIME = " \\d\\d:\\d\\d:\\d\\d";

    private IcebergLiterals() {}

    static boolean isLiteral(String sql, DataType type) {
        return switch (type.valueClass()) {
            case BIG_DECIMAL -> sql.matches(WHOLE + "(\\.\\d{0," + ((DecimalType) type).getScale() + "}0*)?");
            case BYTE, SHORT, INTEGER -> sql.matches(WHOLE);
            case LONG -> sql.matches(WHOLE + "[lL]?");
            case FLOAT, DOUBLE -> sql.matches("(?i)[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?[fd]?");
            case BOOLEAN -> sql.matches("(?i)true|false|null");
            case STRING -> sql.matches(TEXT);
            case BYTES -> sql.matches(TEXT) || sql.matches("(?i)x'\\p{XDigit}*'|null");
            case LOCAL_DATE -> isQuoted(sql, DAY);
            case LOCAL_DATE_TIME -> isQuoted(sql, DAY + "(" + SPACED_TIME + "|" + LOCAL_TIME + ")");
            case INSTANT -> isQuoted(sql, DAY + "(" + SPACED_TIME + "|" + LOCAL_TIME + "(Z|[-+]\\d\\d:\\d\\d)?)");
            case NONE -> false;
        };
    }

    private static boolean isQuoted(String sql, String content) {
        return sql.matches("(['\"])" + content + "\\1");
    }
}
