package dev.deltalog.model.types;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads types and lists of columns as Spark's SQL spells them. */
final class SqlReader {

    private static final Pattern STRUCT = Pattern.compile("(?i)struct\\s*<");
    private static final Pattern INTERVAL_UNITS = Pattern.compile(
            "(?i)(?:(?:year|month)(?:\\s+to\\s+month)?|(?:day|hour|minute|second)(?:\\s+to\\s+(?:hour|minute|second))?)\\b");
    private static final Pattern REFERENCE_SYSTEM = Pattern.compile("\\(\\w+:[\\w:, -]+\\)");

    private final SqlCursor sql;
    private int depth;

    private SqlReader(String text) {
        this.sql = new SqlCursor(text);
    }

    static DataType readType(String text) {
        SqlReader reader = new SqlReader(text);
        return reader.whole(reader.type(), "the end");
    }

    static StructType readColumns(String text) {
        SqlReader reader = new SqlReader(text);
        StructType columns = reader.whole(reader.columns(), "NOT NULL, COMMENT, a comma or the end");
        return StructType.of(
                columns.getFields().stream().map(BoundedStrings::store).toList());
    }

    private <T extends DataType> T whole(T type, String whatMayFollow) {
        if (!sql.isAtEnd()) {
            throw sql.expected(whatMayFollow);
        }
        Nesting.check(type);
        return type;
    }

    private StructType columns() {
        if (sql.peek(STRUCT).isPresent()) {
            return (StructType) type();
        }
        if (sql.accept("(")) {
            return fieldsUntil(")");
        }
        return sql.isAtEnd() ? StructType.of() : fields();
    }

    private StructType fieldsUntil(String closing) {
        if (sql.accept(closing)) {
            return StructType.of();
        }
        StructType struct = fields();
        sql.expect(closing);
        return struct;
    }

    private StructType fields() {
        int start = sql.position();
        List<StructField> fields = new ArrayList<>();
        do {
            fields.add(field());
        } while (sql.accept(","));
        return validAt(start, () -> StructType.of(fields));
    }

    private StructField field() {
        String name = sql.name();
        sql.accept(":");
        StructField field = StructField.of(name, type(), isNullable());
        if (sql.accept("COMMENT")) {
            field = field.withMetadata(SqlWriter.COMMENT, JsonValue.of(sql.string()));
        }
        return field.withNullable(field.isNullable() && isNullable());
    }

    private boolean isNullable() {
        if (!sql.accept("NOT")) {
            return true;
        }
        sql.expect("NULL");
        return false;
    }

    private DataType type() {
        int start = sql.position();
        if (++depth > JsonStrings.MAX_NESTING) {
            throw sql.invalid(start, "it is nested deeper than the limit of " + JsonStrings.MAX_NESTING + " levels");
        }
        String name = sql.keyword("a type");
        DataType type = switch (name) {
            case "array" -> array();
            case "map" -> map();
            case "struct" -> struct();
            case "decimal", "dec", "numeric" -> decimal(start);
            case "char", "character" -> boundedString("char");
            case "varchar" -> boundedString(name);
            case "interval" -> named("interval " + intervalUnits());
            case "geometry", "geography" -> named(name + referenceSystem());
            default -> primitive(name).orElseThrow(() -> unknown(start, name));
        };
        depth--;
        return type;
    }

    private DataType array() {
        sql.expect("<");
        DataType array = ArrayType.of(type(), isNullable());
        sql.expect(">");
        return array;
    }

    private DataType map() {
        sql.expect("<");
        DataType key = type();
        sql.expect(",");
        DataType map = MapType.of(key, type(), isNullable());
        sql.expect(">");
        return map;
    }

    private DataType struct() {
        sql.expect("<");
        return fieldsUntil(">");
    }

    private DataType decimal(int start) {
        if (!sql.accept("(")) {
            return named("decimal");
        }
        int precision = sql.number();
        int scale = sql.accept(",") ? sql.number() : 0;
        sql.expect(")");
        return validAt(start, () -> DecimalType.of(precision, scale));
    }

    private DataType boundedString(String name) {
        if (!sql.accept("(")) {
            throw sql.expected("a length, as in " + name + "(10)");
        }
        int length = sql.number();
        sql.expect(")");
        return named(name + "(" + length + ")");
    }

    private String intervalUnits() {
        return sql.take(INTERVAL_UNITS)
                .orElseThrow(() -> sql.expected("units, such as DAY TO SECOND"))
                .group()
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ");
    }

    private String referenceSystem() {
        return sql.take(REFERENCE_SYSTEM)
                .orElseThrow(() -> sql.expected("a coordinate reference system, such as (OGC:CRS84)"))
                .group();
    }

    private <T> T validAt(int start, Supplier<T> construction) {
        try {
            return construction.get();
        } catch (DeltaLogException e) {
            throw sql.invalid(start, String.valueOf(e.getMessage()));
        }
    }

    private DeltaLogException unknown(int start, String name) {
        String primitives =
                Stream.of(PrimitiveType.values()).map(DataType::toSql).collect(Collectors.joining(", "));
        return sql.invalid(
                start,
                "'" + name + "' is not a type. Use one of " + primitives
                        + ", DECIMAL(p,s), VARCHAR(n), ARRAY<t>, MAP<k, v> or STRUCT<name: t>");
    }

    private static Optional<PrimitiveType> primitive(String name) {
        return Stream.of(PrimitiveType.values())
                .filter(type -> type.toString().equals(name)
                        || type.toSql().equalsIgnoreCase(name)
                        || type.spec().sqlAliases.contains(name))
                .findFirst();
    }

    private static DataType named(String name) {
        return SchemaReader.type(JsonValue.of(name), "");
    }
}
