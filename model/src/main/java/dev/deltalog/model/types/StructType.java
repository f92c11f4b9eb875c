package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.generator.WireCodec;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.StructTypeCodec;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Named fields in order: a table's schema, or a nested record.
 *
 * <pre>{@code
 * StructType schema = StructType.of()
 *         .add("id", PrimitiveType.LONG, false)
 *         .add("price", DecimalType.of(10, 2))
 *         .add("labels", ArrayType.of(PrimitiveType.STRING));
 * }</pre>
 */
@DefaultSerializer(KryoValues.class)
@WireCodec(StructTypeCodec.class)
public final class StructType implements DataType {
    private static final long serialVersionUID = 1L;

    private final StructField[] fields;
    final int nesting;

    /** Made by the first look-up, so that one for each column of a wide struct does not take quadratic time. */
    private transient volatile @Nullable Index index;

    private record Index(
            Map<String, StructField> byName,
            Map<String, StructField> ignoringCase,
            Map<String, StructField> byPhysicalName) {}

    /** Takes any names, since a schema that is already in a log must stay readable. */
    StructType(List<StructField> fields) {
        this.fields = fields.toArray(new StructField[0]);
        int deepest = 0;
        for (StructField field : fields) {
            deepest = Math.max(deepest, Nesting.STRUCT_LEVELS + Nesting.of(field.getType()));
        }
        this.nesting = deepest;
    }

    /** As {@link #of(List)}. */
    public static StructType of(StructField... fields) {
        return of(Arrays.asList(fields));
    }

    /**
     * A struct of the fields.
     *
     * @throws DeltaLogException if two names are equal, ignoring case
     */
    public static StructType of(List<StructField> fields) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (StructField field : fields) {
            if (!names.add(field.getName())) {
                throw new DeltaLogException(
                        "The schema has column '" + field.getName() + "' twice; names must differ by more than case");
            }
        }
        return new StructType(fields);
    }

    /**
     * Reads a table's {@code schemaString}.
     *
     * @throws DeltaLogException if the text is malformed or is not a struct; the message names the column
     */
    public static StructType fromJson(String json) {
        DataType type = SchemaReader.read(json);
        if (type instanceof StructType struct) {
            return struct;
        }
        throw new DeltaLogException("Invalid schema: expected a struct, found " + type);
    }

    /**
     * Reads columns as {@code CREATE TABLE} lists them, such as {@code id BIGINT NOT NULL, s STRUCT<x: INT> COMMENT 'a point'}.
     * The list may stand in round brackets, or in {@code STRUCT<...>}. A name with other characters than letters, digits and
     * underscores goes in back quotes. {@code CHAR(n)} and {@code VARCHAR(n)} become strings, with the length in the column's
     * metadata, where Spark keeps it.
     *
     * @throws DeltaLogException if the text is malformed; the message gives the position
     * @see DataType#fromSql
     */
    public static StructType fromSql(String columns) {
        return SqlReader.readColumns(columns);
    }

    /** The same as {@link #fromSql}, by the name that Spring looks for to convert a request's parameter. */
    public static StructType valueOf(String columns) {
        return fromSql(columns);
    }

    /** The columns as {@link #fromSql} reads them. This is {@link #toSql()} in the form of {@code CREATE TABLE}. */
    public String toSqlColumns() {
        Nesting.check(this);
        return SqlWriter.fields(this, " ");
    }

    /** The fields, in order. */
    public List<StructField> getFields() {
        return List.of(fields);
    }

    /** The logical names of the fields, in order. */
    public List<String> fieldNames() {
        return Arrays.stream(fields).map(StructField::getName).toList();
    }

    /** The field of that logical name, ignoring case. */
    public Optional<StructField> field(String name) {
        StructField exact = index().byName().get(name);
        return Optional.ofNullable(
                exact != null ? exact : index().ignoringCase().get(name));
    }

    private Index index() {
        Index known = index;
        if (known == null) {
            known = new Index(new HashMap<>(), new TreeMap<>(String.CASE_INSENSITIVE_ORDER), new HashMap<>());
            for (StructField field : fields) {
                known.byName().putIfAbsent(field.getName(), field);
                known.ignoringCase().putIfAbsent(field.getName(), field);
                known.byPhysicalName().putIfAbsent(field.physicalName(), field);
            }
            index = known;
        }
        return known;
    }

    /** A copy with a nullable column at the end. */
    public StructType add(String name, DataType type) {
        return add(StructField.of(name, type));
    }

    /** A copy with a column at the end. */
    public StructType add(String name, DataType type, boolean nullable) {
        return add(StructField.of(name, type, nullable));
    }

    /** A copy with the field at the end. */
    public StructType add(StructField field) {
        List<StructField> all = new ArrayList<>(getFields());
        all.add(field);
        return of(all);
    }

    /** The schema of data files under column mapping: every field, at any depth, takes its physical name. */
    public StructType toPhysical() {
        Nesting.check(this);
        List<StructField> renamed = new ArrayList<>();
        for (StructField field : fields) {
            renamed.add(field.withName(field.physicalName()).withType(physicalType(field.getType())));
        }
        return new StructType(renamed);
    }

    /**
     * The physical names along a path of logical ones, if there is such a field. A path enters an array through
     * {@code element}, and a map through {@code key} or {@code value}.
     */
    public Optional<List<String>> physicalPath(List<String> logicalPath) {
        return translate(logicalPath, StructField::physicalName, StructType::field);
    }

    /** The inverse of {@link #physicalPath}. Physical names match exactly. */
    public Optional<List<String>> logicalPath(List<String> physicalPath) {
        return translate(physicalPath, StructField::getName, StructType::physicalField);
    }

    private Optional<StructField> physicalField(String name) {
        return Optional.ofNullable(index().byPhysicalName().get(name));
    }

    private Optional<List<String>> translate(List<String> path, Function<StructField, String> naming, Lookup lookup) {
        List<String> translated = new ArrayList<>();
        DataType type = this;
        for (String name : path) {
            Optional<StructField> step =
                    type instanceof StructType struct ? lookup.find(struct, name) : collectionPart(type, name);
            if (step.isEmpty()) {
                return Optional.empty();
            }
            translated.add(naming.apply(step.get()));
            type = step.get().getType();
        }
        return Optional.of(List.copyOf(translated));
    }

    private static Optional<StructField> collectionPart(DataType type, String name) {
        if (type instanceof ArrayType array) {
            return of().add("element", array.getElementType()).field(name);
        }
        if (type instanceof MapType map) {
            return of().add("key", map.getKeyType())
                    .add("value", map.getValueType())
                    .field(name);
        }
        return Optional.empty();
    }

    private static DataType physicalType(DataType type) {
        if (type instanceof ArrayType array) {
            return ArrayType.of(physicalType(array.getElementType()), array.containsNull());
        }
        if (type instanceof MapType map) {
            return MapType.of(
                    physicalType(map.getKeyType()), physicalType(map.getValueType()), map.valueContainsNull());
        }
        return type instanceof StructType struct ? struct.toPhysical() : type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Nesting.check(this);
        return other instanceof StructType that && Arrays.equals(fields, that.fields);
    }

    @Override
    public int hashCode() {
        Nesting.check(this);
        return Arrays.hashCode(fields);
    }

    @Override
    public String toString() {
        Nesting.check(this);
        StringJoiner text = new StringJoiner(", ", "struct<", ">");
        for (StructField field : fields) {
            text.add(field.toString());
        }
        return text.toString();
    }

    private Object writeReplace() {
        return new Json(toJson());
    }

    /** The serialized form of a struct, array or map. Java's own walk of a deep one would overflow the stack. */
    record Json(String text) implements Serializable {
        private Object readResolve() {
            return DataType.fromJson(text);
        }
    }

    private interface Lookup {
        Optional<StructField> find(StructType struct, String name);
    }
}
