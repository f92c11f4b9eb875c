package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.List;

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
