package dev.deltalog.interop.engines.differential;

import static dev.deltalog.model.types.PrimitiveType.BINARY;
import static dev.deltalog.model.types.PrimitiveType.BOOLEAN;
import static dev.deltalog.model.types.PrimitiveType.BYTE;
import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.DOUBLE;
import static dev.deltalog.model.types.PrimitiveType.FLOAT;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.SHORT;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP_NTZ;
import static dev.deltalog.model.types.PrimitiveType.VARIANT;
import static dev.deltalog.model.types.PrimitiveType.VOID;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Draws the parts of steps. Most are sensible, so that tables get somewhere, and some are odd. */
final class Samples {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "g", "h", "k", "m", "Zone");
    private static final List<String> ODD_NAMES = List.of(
            "A",
            "ID",
            "a b",
            "a.b",
            "x,y",
            "p=q",
            "back`tick",
            "größe",
            "1",
            "length",
            "value",
            "element",
            "col-1",
            "_change_type",
            "_CHANGE_TYPE",
            "_commit_version",
            "_commit_timestamp",
            "_metadata",
            "_row_id");

    private static final List<DataType> SCALARS = List.of(
            BYTE,
            SHORT,
            INTEGER,
            INTEGER,
            LONG,
            FLOAT,
            DOUBLE,
            DecimalType.of(6, 2),
            DecimalType.of(22, 2),
            DecimalType.of(25, 4),
            STRING,
            STRING,
            BINARY,
            BOOLEAN,
            DATE,
            TIMESTAMP,
            TIMESTAMP_NTZ);
    private static final List<DataType> ODD_TYPES = List.of(
            VOID,
            VARIANT,
            VARIANT,
            StructType.of(),
            DataType.fromJson("\"interval day to second\""),
            ArrayType.of(LONG, false));

    /** Each is true of every row, whatever the column holds. */
    private static final List<String> CONDITIONS = List.of(
            "%1$s IS NULL OR %1$s IS NOT NULL",
            "id > 0 OR isnull(%s)",
            "length('a b') > 0 OR %s IS NULL",
            "ID >= 0 /* a */ OR (%s IS NOT NULL AND \"b\" <> 'c')");

    private final RandomGenerator random;
    private long nextId = 1;

    Samples(RandomGenerator random) {
        this.random = random;
    }

    static <T> T pick(RandomGenerator random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> T pick(List<T> choices) {
        return pick(random, choices);
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** The first of ten ids that no row has had. */
    long freshIds() {
        nextId += 10;
        return nextId;
    }

    long id(Table table) {
        return table.rows().ids().isEmpty() ? 0 : pick(table.rows().ids());
    }

    String name() {
        return pick(oneIn(6) ? ODD_NAMES : NAMES);
    }

    DataType scalar() {
        return pick(SCALARS);
    }

    /** Mostly a type that this one can be widened to. */
    DataType wider(DataType type) {
        List<DataType> wider = List.of();
        if (List.of(BYTE, SHORT, INTEGER, LONG).contains(type)) {
            wider = List.of(INTEGER, LONG, LONG, DOUBLE, DecimalType.of(22, 2));
        } else if (type instanceof DecimalType) {
            wider = List.of(DecimalType.of(22, 2), DecimalType.of(25, 4));
        } else if (type == FLOAT || type == DATE) {
            wider = List.of(type == FLOAT ? DOUBLE : TIMESTAMP_NTZ);
        }
        return wider.isEmpty() || oneIn(8) ? scalar() : pick(wider);
    }

    private DataType type(int depth) {
        if (oneIn(30)) {
            return pick(ODD_TYPES);
        }
        return switch (depth > 1 ? -1 : random.nextInt(12)) {
            case 0, 1 -> StructType.of(field("x", depth + 1), field(name(), depth + 1));
            case 2 -> ArrayType.of(type(depth + 1));
            case 3 -> MapType.of(pick(List.of(STRING, INTEGER)), type(depth + 1));
            default -> scalar();
        };
    }

    private StructField field(String name, int depth) {
        return StructField.of(name, type(depth), !oneIn(12));
    }

    /** A new column, which may be computed from one of the schema's. */
    StructField field(StructType schema) {
        StructField field = field(unusedName(schema), 0);
        StructField number = StructField.of(field.getName(), LONG);
        return switch (random.nextInt(40)) {
            case 0, 1 ->
                number.withMetadata(
                        Values.GENERATION_EXPRESSION,
                        JsonValue.of("CASE WHEN %s IS NULL THEN id ELSE id END".formatted(operand(schema))));
            case 2 -> number.withMetadata(Sql.DEFAULT, JsonValue.of("7"));
            case 3 ->
                number.withMetadata("delta.identity.start", JsonValue.of(1))
                        .withMetadata("delta.identity.step", JsonValue.of(pick(List.of(1, -1, 0))))
                        .withMetadata("delta.identity.allowExplicitInsert", JsonValue.of(true));
            case 4 ->
                field.withMetadata("delta.invariants", JsonValue.of("{\"expression\":{\"expression\":\"id > 0\"}}"));
            case 5, 6 -> field.withColumnMapping(between(1, 30), "col-" + freshIds());
            default -> field;
        };
    }

    private String unusedName(StructType schema) {
        String name = name();
        return Column.ROOT.has(name, schema) ? unusedName(schema) : name;
    }

    /** A column other than the id, at any depth. There may be none by that name. */
    Column column(StructType schema) {
        List<Column> columns = new ArrayList<>(Column.all(schema));
        columns.remove(Column.ROOT.child(Rows.ID));
        return columns.isEmpty() ? Column.ROOT.child("missing") : pick(columns);
    }

    /** A column for an expression or a property to name. */
    Column operand(StructType schema) {
        return oneIn(20) ? Column.ROOT.child("missing") : pick(Column.addressable(schema));
    }

    List<Column> operands(StructType schema, int most) {
        return Stream.generate(() -> operand(schema)).limit(between(1, most)).toList();
    }

    String condition(StructType schema) {
        return pick(CONDITIONS).formatted(operand(schema));
    }

    Step definition() {
        StructType schema = StructType.of().add(Rows.ID, LONG, !oneIn(4));
        for (int columns = between(1, 4); columns > 0; columns--) {
            schema = schema.add(field(schema));
        }
        List<String> partitions = schema.getFields().stream()
                .skip(1)
                .filter(field -> oneIn(Values.isScalar(field.getType()) ? 3 : 20))
                .map(StructField::getName)
                .toList();
        List<Column> clustering = oneIn(partitions.isEmpty() ? 4 : 30) ? operands(schema, 2) : List.of();
        return new TableSteps.Define(schema, partitions, clustering, PropertySamples.forNewTable(this, schema));
    }
}
