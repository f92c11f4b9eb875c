package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.UnknownType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Makes up the values of rows. So that widening a type changes no value, every number is a {@code BigDecimal} and a date is
 * a {@code LocalDateTime}. Binary is text. An array or a map is a list of structs, whose fields {@link Column#children} names.
 */
final class Values {
    static final String GENERATION_EXPRESSION = "delta.generationExpression";

    private static final List<String> TEXTS =
            List.of("north", "a b/c=%20", "é:'\"\\😀", "null", "a text that is longer than a statistic may be");
    private static final List<String> TIMES =
            List.of("2024-01-05T00:00", "2024-02-29T23:59:59.999999", "1969-12-31T12:00:00.5");

    private Values() {}

    /** Rows that depend only on their ids and the schema. Each meets all the constraints of {@link Samples}. */
    static Rows rows(StructType schema, long firstId, int count) {
        return Rows.of(LongStream.range(firstId, firstId + count)
                .mapToObj(id -> row(schema, id))
                .toList());
    }

    private static Map<String, Object> row(StructType schema, long id) {
        Map<String, Object> row = fields(schema, new SplittableRandom(id));
        for (StructField field : schema.getFields()) {
            if (field.getName().equals(Rows.ID)
                    || field.getMetadata().get(GENERATION_EXPRESSION).isPresent()) {
                row.put(field.getName(), number(id));
            }
        }
        return row;
    }

    private static Map<String, Object> fields(DataType type, RandomGenerator random) {
        Map<String, Object> struct = new TreeMap<>();
        for (StructField field : Column.children(type)) {
            if (isStored(field.getType()) && (isRequired(field) || random.nextInt(5) > 0)) {
                struct.put(field.getName(), value(field.getType(), random));
            }
        }
        return struct;
    }

    /** To Spark, a null struct breaks the NOT NULL of each field in it. */
    private static boolean isRequired(StructField field) {
        return !field.isNullable()
                || (field.getType() instanceof StructType struct
                        && struct.getFields().stream().anyMatch(Values::isRequired));
    }

    /** A column of any other type is always null, and left out of the data files. */
    static boolean isStored(DataType type) {
        if (type instanceof StructType struct) {
            return struct.getFields().stream().anyMatch(field -> isStored(field.getType()));
        }
        return type != PrimitiveType.VOID
                && type != PrimitiveType.VARIANT
                && !(type instanceof UnknownType || type instanceof IntervalType || type instanceof GeospatialType)
                && Column.children(type).stream().allMatch(field -> isStored(field.getType()));
    }

    static boolean isScalar(DataType type) {
        return isStored(type) && Column.children(type).isEmpty();
    }

    private static Object value(DataType type, RandomGenerator random) {
        if (type instanceof StructType) {
            return fields(type, random);
        }
        if (!isScalar(type)) {
            return random.nextInt(4) == 0 ? List.of() : List.of(fields(type, random));
        }
        if (type instanceof DecimalType) {
            return number(Samples.pick(random, List.of("0", "-1.5", "100", "12.25")));
        }
        return switch ((PrimitiveType) type) {
            case BYTE, SHORT, INTEGER -> number(Samples.pick(random, List.of(0, -7, 100)));
            case LONG -> number(Samples.pick(random, List.of(0L, -7L, 100L, Long.MAX_VALUE)));
            case FLOAT, DOUBLE -> number(Samples.pick(random, List.of("0", "-1.5", "100", "0.25")));
            case BOOLEAN -> random.nextBoolean();
            case DATE -> LocalDateTime.parse(Samples.pick(random, TIMES)).truncatedTo(ChronoUnit.DAYS);
            case TIMESTAMP_NTZ -> LocalDateTime.parse(Samples.pick(random, TIMES));
            case TIMESTAMP -> LocalDateTime.parse(Samples.pick(random, TIMES)).toInstant(ZoneOffset.UTC);
            default -> Samples.pick(random, TEXTS);
        };
    }

    static BigDecimal number(Object number) {
        return new BigDecimal(number.toString()).stripTrailingZeros();
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> struct(Object value) {
        return (Map<String, Object>) value;
    }

    /** A scalar in the class that deltalog names for its type. */
    static Object typed(DataType type, Object value) {
        if (type instanceof DecimalType decimal) {
            return ((BigDecimal) value).setScale(decimal.getScale());
        }
        return switch ((PrimitiveType) type) {
            case BYTE -> ((BigDecimal) value).byteValueExact();
            case SHORT -> ((BigDecimal) value).shortValueExact();
            case INTEGER -> ((BigDecimal) value).intValueExact();
            case LONG -> ((BigDecimal) value).longValueExact();
            case FLOAT -> ((BigDecimal) value).floatValue();
            case DOUBLE -> ((BigDecimal) value).doubleValue();
            case DATE -> ((LocalDateTime) value).toLocalDate();
            case BINARY -> ((String) value).getBytes(StandardCharsets.UTF_8);
            default -> value;
        };
    }

    /** What Spark returned, as the model would hold it. */
    static Object fromSpark(Object value) {
        if (value instanceof Row row) {
            return structOf(List.of(row.schema().fieldNames()), row::get);
        }
        if (value instanceof scala.collection.Seq<?> elements) {
            return CollectionConverters.asJava(elements).stream()
                    .map(element -> structOf(List.of("element"), i -> element))
                    .toList();
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return CollectionConverters.asJava(map).entrySet().stream()
                    .map(entry -> structOf(List.of("key", "value"), i -> i == 0 ? entry.getKey() : entry.getValue()))
                    .toList();
        }
        if (value instanceof byte[] bytes) {
            return new String(bytes, StandardCharsets.UTF_8);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof Number ? number(value) : value;
    }

    private static Map<String, Object> structOf(List<String> names, IntFunction<Object> sparkValues) {
        Map<String, Object> struct = new TreeMap<>();
        for (int i = 0; i < names.size(); i++) {
            if (sparkValues.apply(i) != null) {
                struct.put(names.get(i), fromSpark(sparkValues.apply(i)));
            }
        }
        return struct;
    }
}
