package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column, at the top level or inside a struct. */
@WireForm(TypeForms.OfField.class)
@DefaultSerializer(KryoValues.class)
public final class StructField implements Serializable {
    private static final long serialVersionUID = 1L;
    /** The key of the metadata that names collations. */
    public static final String COLLATIONS = "__COLLATIONS";

    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    private static final String COLUMN_ID = "delta.columnMapping.id";

    private final String name;
    private final DataType type;
    private final boolean nullable;
    private final JsonObject metadata;

    StructField(String name, DataType type, boolean nullable, JsonObject metadata) {
        this.name = Objects.requireNonNull(name, "name");
        this.type = Objects.requireNonNull(type, "type");
        this.nullable = nullable;
        this.metadata = Objects.requireNonNull(metadata, "metadata");
    }

    /** A nullable column with no metadata. */
    public static StructField of(String name, DataType type) {
        return of(name, type, true);
    }

    /** A column with no metadata. */
    public static StructField of(String name, DataType type, boolean nullable) {
        return new StructField(name, type, nullable, JsonObject.empty());
    }

    /** The logical name, which queries use. */
    public String getName() {
        return name;
    }

    /** The type of the column's values. */
    public DataType getType() {
        return type;
    }

    /** Whether a value may be null. */
    public boolean isNullable() {
        return nullable;
    }

    /** Free-form metadata about the column, such as its comment or its generation expression. */
    public JsonObject getMetadata() {
        return metadata;
    }

    /**
     * The name that column mapping gave the column, or else its logical name. Data files, partition values and
     * statistics use it, but only while the table has column mapping active.
     */
    public String physicalName() {
        return metadata.get(PHYSICAL_NAME).flatMap(JsonValue::asString).orElse(name);
    }

    /** The id that column mapping gave the column, which is its Parquet {@code field_id}. */
    public Optional<Long> columnId() {
        return metadata.get(COLUMN_ID).flatMap(JsonValue::asLong);
    }

    /** The column's comment. */
    public Optional<String> comment() {
        return metadata.getString(SqlWriter.COMMENT);
    }

    /** The type with the lengths that the metadata declares: {@code CHAR(5)} is an {@link UnknownType} named {@code char(5)}. */
    public DataType declaredType() {
        return BoundedStrings.declaredType(this);
    }

    /** Whether the column, or a string in its arrays and maps, has a collation, and so does not compare as bytes. */
    public boolean isCollated() {
        return metadata.get(COLLATIONS).isPresent();
    }

    /** A copy under another logical name. */
    public StructField withName(String newName) {
        return new StructField(newName, type, nullable, metadata);
    }

    /** A copy of another type. */
    public StructField withType(DataType newType) {
        return new StructField(name, newType, nullable, metadata);
    }

    /** A copy that allows or forbids nulls. */
    public StructField withNullable(boolean newNullable) {
        return new StructField(name, type, newNullable, metadata);
    }

    /** A copy with all of its metadata replaced. */
    public StructField withMetadata(JsonObject newMetadata) {
        return new StructField(name, type, nullable, newMetadata);
    }

    /** A copy with one metadata entry set. */
    public StructField withMetadata(String key, JsonValue value) {
        return withMetadata(metadata.with(key, value));
    }

    /** A copy with its column mapping id and physical name set. */
    public StructField withColumnMapping(long id, String physicalName) {
        return withMetadata(COLUMN_ID, JsonValue.of(id)).withMetadata(PHYSICAL_NAME, JsonValue.of(physicalName));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StructField that
                && nullable == that.nullable
                && name.equals(that.name)
                && type.equals(that.type)
                && metadata.equals(that.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, PrimitiveType.stableHash(type), nullable, metadata);
    }

    @Override
    public String toString() {
        return name + ": " + type + (nullable ? "" : " not null");
    }
}
