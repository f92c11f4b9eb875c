package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The table schema that data files imply. Every field in it is nullable, since a later file may hold nulls. */
public final class FileSchemas {
    /** Spark's own schema tells what Parquet's cannot: intervals, user-defined types, comments and collations. */
    private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

    private FileSchemas() {}

    /** Fails with the file and the column if Delta has no such type. */
    public static StructType of(Footer footer) {
        return of(footer, StructType.of());
    }

    /** The same, but a partition column that the file holds too has the given type, since readers ignore that copy. */
    public static StructType of(Footer footer, StructType partitionSchema) {
        return struct(
                StoredColumn.rootOf(footer).children(),
                Objects.requireNonNullElse(declaredBySpark(footer), StructType.of()),
                partitionSchema,
                footer);
    }

    /** Gives the Parquet field id of the column at a path of the table's schema. */
    public static Function<List<String>, Optional<Long>> fieldIds(Footer footer) {
        Map<List<String>, Optional<Long>> ids = new HashMap<>();
        addIds(StoredColumn.rootOf(footer), List.of(), ids);
        return path -> ids.getOrDefault(path.stream().map(FileSchemas::folded).toList(), Optional.empty());
    }

    private static void addIds(StoredColumn column, List<String> path, Map<List<String>, Optional<Long>> ids) {
        ids.putIfAbsent(path, column.id());
        for (int i = 0; i < column.children().size(); i++) {
            StoredColumn child = column.children().get(i);
            String step = switch (column.shape()) {
                case ARRAY -> "element";
                case MAP -> i == 0 ? "key" : "value";
                case STRUCT, LEAF, MALFORMED -> folded(child.name());
            };
            addIds(child, PhysicalSchema.append(path, step), ids);
        }
    }

    /**
     * The fields of both schemas, matched ignoring case, with those of {@code known} first.
     *
     * @param source the file that {@code found} is from
     */
    public static StructType merge(StructType known, StructType found, StoredFile source) {
        return (StructType) merge(known, found, "", source);
    }

    /** Whether values of one type count as the other without the feature {@code typeWidening}. */
    static boolean isReadAs(DataType stored, DataType wanted) {
        return stored.equals(wanted)
                || stored == PrimitiveType.VOID
                || ((wanted == PrimitiveType.INTEGER || wanted == PrimitiveType.SHORT)
                        && TypeWidening.isAllowed(stored, wanted));
    }

    private static @Nullable StructType declaredBySpark(Footer footer) {
        try {
            return footer.get(SPARK_SCHEMA).map(StructType::fromJson).orElse(null);
        } catch (DeltaLogException notJson) {
            // The first versions of Spark had another notation. Parquet's schema is enough.
            return null;
        }
    }

    /** The declared type only refines the stored one, because tools that rewrite a file copy it unchanged. */
    private static DataType type(StoredColumn column, @Nullable DataType declared, Footer footer) {
        if (column.mayBeVariant()
                && (declared == PrimitiveType.VARIANT
                        || LeafTypes.annotation(column.field().element()).equals("VARIANT"))) {
            return PrimitiveType.VARIANT;
        }
        if (declared != null && !declared.storedAs().equals(declared)) {
            return declared;
        }
        List<StoredColumn> children = column.children();
        return switch (column.shape()) {
            case STRUCT ->
                struct(
                        children,
                        declared instanceof StructType struct ? struct : StructType.of(),
                        StructType.of(),
                        footer);
            case ARRAY ->
                ArrayType.of(
                        type(
                                children.get(0),
                                declared instanceof ArrayType array ? array.getElementType() : null,
                                footer),
                        true);
            case MAP ->
                MapType.of(
                        type(children.get(0), declared instanceof MapType map ? map.getKeyType() : null, footer),
                        type(children.get(1), declared instanceof MapType map ? map.getValueType() : null, footer),
                        true);
            case LEAF, MALFORMED ->
                column.leafType()
                        .orElseThrow(() -> new DeltaLogException(footer.file() + ": column '" + column.field() + "' is "
                                + column.describe() + ", for which Delta has no type"
                                + (column.describe().contains("TIMESTAMP_NANOS")
                                        ? ". Write the file again with timestamps in microseconds"
                                        : "")));
        };
    }

    private static StructType struct(List<StoredColumn> columns, StructType declared, StructType given, Footer footer) {
        Map<String, StructField> declarations = byName(declared);
        Map<String, StructField> fields = new LinkedHashMap<>();
        for (StoredColumn column : columns) {
            StructField declaration = declarations.get(folded(column.name()));
            StructField field = given.field(column.name())
                    .orElseGet(() -> StructField.of(
                                    column.name(),
                                    type(column, declaration == null ? null : declaration.getType(), footer),
                                    true)
                            .withMetadata(
                                    declaration == null ? JsonObject.empty() : portable(declaration.getMetadata())));
            if (fields.put(folded(column.name()), field) != null) {
                throw new DeltaLogException(
                        footer.file() + ": column '" + column.field() + "' is there twice, ignoring case");
            }
        }
        return StructType.of(List.copyOf(fields.values()));
    }

    /** Leaves out what belongs to the table that the rows came from, such as its column ids and its defaults. */
    private static JsonObject portable(JsonObject metadata) {
        Map<String, JsonValue> kept = new LinkedHashMap<>(metadata.asMap());
        kept.keySet()
                .removeIf(key -> key.startsWith("delta.") || key.startsWith("parquet.") || key.endsWith("_DEFAULT"));
        return JsonObject.copyOf(kept);
    }

    private static DataType merge(DataType known, DataType found, String path, StoredFile source) {
        if (isReadAs(found, known)) {
            return known;
        }
        if (isReadAs(known, found)) {
            return found;
        }
        if (known instanceof StructType left && found instanceof StructType right) {
            Map<String, StructField> fields = byName(left);
            for (StructField field : right.getFields()) {
                String inner = (path.isEmpty() ? "" : path + ".") + field.getName();
                fields.merge(
                        folded(field.getName()),
                        field,
                        (old, next) -> old.withType(merge(old.getType(), next.getType(), inner, source)));
            }
            return StructType.of(List.copyOf(fields.values()));
        }
        if (known instanceof ArrayType left && found instanceof ArrayType right) {
            return ArrayType.of(merge(left.getElementType(), right.getElementType(), path + ".element", source), true);
        }
        if (known instanceof MapType left && found instanceof MapType right) {
            return MapType.of(
                    merge(left.getKeyType(), right.getKeyType(), path + ".key", source),
                    merge(left.getValueType(), right.getValueType(), path + ".value", source),
                    true);
        }
        throw new DeltaLogException(source + ": column '" + path + "' is " + Texts.shorten(found.toString()) + ", but "
                + Texts.shorten(known.toString()) + " in an earlier file");
    }

    private static Map<String, StructField> byName(StructType struct) {
        Map<String, StructField> fields = new LinkedHashMap<>();
        struct.getFields().forEach(field -> fields.put(folded(field.getName()), field));
        return fields;
    }

    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
