package dev.deltalog.model.types;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.SqlTokeniser;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints types and lists of columns as {@link SqlReader} reads them. */
final class SqlWriter {
    /** The key of a column's comment in its metadata. */
    static final String COMMENT = "comment";

    private SqlWriter() {}

    static String type(DataType type) {
        if (type instanceof StructType struct) {
            return "STRUCT<" + fields(struct, ": ") + ">";
        }
        if (type instanceof ArrayType array) {
            return "ARRAY<" + type(array.getElementType()) + nullability(array.containsNull()) + ">";
        }
        if (type instanceof MapType map) {
            return "MAP<" + type(map.getKeyType()) + ", " + type(map.getValueType())
                    + nullability(map.valueContainsNull()) + ">";
        }
        // What stands in brackets may be a name whose case matters.
        String name = leafName(type);
        int bracket = name.contains("(") ? name.indexOf('(') : name.length();
        return name.substring(0, bracket).toUpperCase(Locale.ROOT) + name.substring(bracket);
    }

    static String fields(StructType struct, String afterName) {
        StringJoiner text = new StringJoiner(", ");
        for (StructField field : struct.getFields()) {
            text.add(name(field.getName())
                    + afterName
                    + type(BoundedStrings.declaredType(field))
                    + nullability(field.isNullable())
                    + field.getMetadata()
                            .get(COMMENT)
                            .flatMap(JsonValue::asString)
                            .map(comment -> " COMMENT " + string(comment))
                            .orElse(""));
        }
        return text.toString();
    }

    /** The lower-case SQL name of a type that holds no other. */
    static String leafName(DataType type) {
        return type instanceof PrimitiveType primitive
                ? primitive.spec().sqlName.orElse(type.toString())
                : type.toString();
    }

    static String name(String name) {
        return SqlTokeniser.quoteForSpark(name);
    }

    private static String nullability(boolean nullable) {
        return nullable ? "" : " NOT NULL";
    }

    private static String string(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }
}
