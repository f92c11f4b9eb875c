package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.model.types.StructType;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A metastore's entry for a table. Its schema can be stale: see {@link DeltaTableUtils#combineWithCatalogMetadata}. */
@DefaultSerializer(KryoValues.class)
public final class CatalogTable implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final Path location;
    private final StructType schema;
    private final List<String> partitionColumnNames;
    private final StringMap properties;

    private CatalogTable(
            String name, Path location, StructType schema, List<String> partitionColumnNames, StringMap properties) {
        this.name = Objects.requireNonNull(name);
        this.location = Objects.requireNonNull(location);
        this.schema = Objects.requireNonNull(schema);
        this.partitionColumnNames = List.copyOf(partitionColumnNames);
        this.properties = Objects.requireNonNull(properties);
    }

    /** An entry without columns or properties. */
    public static CatalogTable of(String name, Path location) {
        return new CatalogTable(name, location, StructType.of(), List.of(), StringMap.of());
    }

    /** A copy with this schema. */
    public CatalogTable withSchema(StructType schema) {
        return new CatalogTable(name, location, schema, partitionColumnNames, properties);
    }

    /** A copy with these partition columns. */
    public CatalogTable withPartitionColumnNames(List<String> partitionColumnNames) {
        return new CatalogTable(name, location, schema, partitionColumnNames, properties);
    }

    /** A copy with these properties. */
    public CatalogTable withProperties(StringMap properties) {
        return new CatalogTable(name, location, schema, partitionColumnNames, properties);
    }

    /** The table's name in the catalog. */
    public String getName() {
        return name;
    }

    /** The table's root directory. */
    public Path getLocation() {
        return location;
    }

    /** The table's columns. */
    public StructType getSchema() {
        return schema;
    }

    /** The partition columns, in order. */
    public List<String> getPartitionColumnNames() {
        return partitionColumnNames;
    }

    /** The catalog's own properties of the table. */
    public StringMap getProperties() {
        return properties;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CatalogTable table && parts().equals(table.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords(
                "CatalogTable" + List.of(name, location, schema, partitionColumnNames, Secrets.shown(properties)));
    }

    private List<Object> parts() {
        return List.of(name, location, schema, partitionColumnNames, properties);
    }

    @JsonValue
    Wire wire() {
        return new Wire(name, location.toUri(), schema, partitionColumnNames, properties);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static CatalogTable fromWire(Wire wire) {
        return new CatalogTable(
                wire.name(), new Path(wire.location()), wire.schema(), wire.partitionColumnNames(), wire.properties());
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(
            String name, URI location, StructType schema, List<String> partitionColumnNames, StringMap properties) {}
}
