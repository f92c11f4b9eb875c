package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The domain that names a table's clustering columns, by their physical paths. */
public final class ClusteringDomain {
    public static final String NAME = "delta.clustering";

    private static final String COLUMNS = "clusteringColumns";

    private ClusteringDomain() {}

    /** In the form that Delta Spark writes, where each column is a list of names. */
    public static DomainMetadata of(List<List<String>> columns) {
        List<JsonValue> paths = columns.stream()
                .map(path -> JsonValue.of(path.stream().map(JsonValue::of).toList()))
                .toList();
        JsonObject configuration =
                JsonObject.empty().with(COLUMNS, JsonValue.of(paths)).with("domainName", JsonValue.of(NAME));
        return DomainMetadata.builder()
                .domain(NAME)
                .configuration(configuration.toString())
                .build();
    }

    /** The logical paths of the columns that a table's domains name. A path that its schema lacks stays as it is. */
    public static List<List<String>> logicalColumns(Map<String, DomainMetadata> domains, TableDefinition table) {
        return Stream.ofNullable(domains.get(NAME))
                .flatMap(domain -> columns(domain).stream())
                .map(path -> table.atPhysicalPath(path).map(SchemaField::path).orElse(path))
                .toList();
    }

    /** Also reads the specification's example, where each column is one string. A malformed domain names none. */
    public static List<List<String>> columns(DomainMetadata domain) {
        try {
            return JsonObject.parse(domain.getConfiguration())
                    .get(COLUMNS)
                    .flatMap(JsonValue::asArray)
                    .orElse(List.of())
                    .stream()
                    .map(column -> column.asArray().orElse(List.of(column)).stream()
                            .flatMap(name -> name.asString().stream())
                            .toList())
                    .toList();
        } catch (DeltaLogException malformed) {
            return List.of();
        }
    }
}
