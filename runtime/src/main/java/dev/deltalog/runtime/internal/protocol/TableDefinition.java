package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A protocol and its metadata, with the questions that rules ask of them. It tolerates whatever a log may hold. */
public final class TableDefinition {
    private final Protocol protocol;
    private final Metadata metadata;
    private final boolean mapped;
    private final Lazy<Map<List<String>, SchemaField>> byPhysicalPath = new Lazy<>(this::index);
    private final Lazy<List<SchemaField>> fields = new Lazy<>(() -> Schemas.fields(schema(), isMapped()));

    public TableDefinition(Protocol protocol, Metadata metadata) {
        this.protocol = protocol;
        this.metadata = metadata;
        this.mapped = isActive(Feature.COLUMN_MAPPING);
    }

    /** For metadata that is still being completed, whose protocol will be raised to support it. */
    public static TableDefinition of(Metadata metadata) {
        return new TableDefinition(
                Protocol.builder().minReaderVersion(2).minWriterVersion(6).build(), metadata);
    }

    public Protocol protocol() {
        return protocol;
    }

    public Metadata metadata() {
        return metadata;
    }

    /** Empty if the metadata has no valid schema. */
    public StructType schema() {
        return Schemas.parseOrEmpty(metadata);
    }

    public boolean supports(Feature feature) {
        return feature.isSupported(protocol);
    }

    public boolean isActive(Feature feature) {
        return feature.isActive(protocol, metadata);
    }

    public boolean isTrue(TableProperty property) {
        return property.isTrue(metadata);
    }

    public boolean isMapped() {
        return mapped;
    }

    public Stream<SchemaField> fields() {
        return fields.get().stream();
    }

    /** The fields that hold a type that passes the test, directly or as an element, a key or a value. */
    public Stream<SchemaField> fieldsHolding(Predicate<DataType> test) {
        return fields().filter(field -> field.typesByStep().values().stream()
                .flatMap(TypeKind::withStoredTypes)
                .anyMatch(test));
    }

    public boolean isPartitionColumn(SchemaField field) {
        return field.parent() == null
                && metadata.getPartitionColumns().stream()
                        .anyMatch(field.field().getName()::equalsIgnoreCase);
    }

    /** The partition columns by the names under which the log holds their values. */
    public List<String> partitionKeys() {
        return metadata.getPartitionColumns().stream()
                .map(name -> find(List.of(name))
                        .map(field -> field.physicalPath().get(0))
                        .orElse(name))
                .toList();
    }

    public Optional<SchemaField> atPhysicalPath(List<String> path) {
        return Optional.ofNullable(byPhysicalPath.get().get(path));
    }

    /** The field at a path of logical names, ignoring case. The path goes through structs only. */
    public Optional<SchemaField> find(List<String> names) {
        return resolve(names).filter(field -> field.path().size() == names.size());
    }

    /** Like {@link #find}, but the names may go on into an array, a map or a variant, which is then the result. */
    public Optional<SchemaField> resolve(List<String> names) {
        List<String> physical = new ArrayList<>();
        DataType type = schema();
        for (String name : names) {
            if (!(type instanceof StructType struct)) {
                break;
            }
            StructField field = struct.field(name).orElse(null);
            if (field == null) {
                return Optional.empty();
            }
            physical.add(mapped ? field.physicalName() : field.getName());
            type = field.getType();
        }
        return atPhysicalPath(physical);
    }

    /** The metadata with each field changed. The schema's text stays as it is if nothing changes. */
    public Metadata withFields(Function<SchemaField, StructField> change) {
        StructType changed = Schemas.rewrite(schema(), mapped, change);
        return changed.equals(schema()) ? metadata : metadata.withSchemaString(changed.toJson());
    }

    private Map<List<String>, SchemaField> index() {
        Map<List<String>, SchemaField> index = new HashMap<>();
        fields().forEach(field -> index.putIfAbsent(field.physicalPath(), field));
        return index;
    }
}
