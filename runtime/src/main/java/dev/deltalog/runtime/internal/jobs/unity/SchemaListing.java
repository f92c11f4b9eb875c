package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.jobs.unity.messages.ListTablesResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.ListTablesResponseJson;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lists a schema through the catalog's general API, as the Delta API has no such call. */
final class SchemaListing {
    private SchemaListing() {}

    static List<String> deltaTables(Endpoint endpoint, String schema) {
        List<String> parts = SqlTokeniser.dottedNames(schema)
                .filter(names -> names.size() == 2 && !names.contains(""))
                .orElseThrow(() -> new DeltaLogException(
                        Texts.quote(schema) + " is not a schema's name in a catalog: expected catalog.schema"));
        String query = "/tables?catalog_name=" + TableName.escape(parts.get(0)) + "&schema_name="
                + TableName.escape(parts.get(1));
        List<String> names = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        try {
            for (String token = ""; tokens.add(token); ) {
                ListTablesResponse page = ListTablesResponseJson.CODEC.parse(
                        endpoint.get(
                                "list " + schema,
                                query + (token.isEmpty() ? "" : "&page_token=" + TableName.escape(token))),
                        "the list of tables");
                page.getTables().orElse(List.of()).stream()
                        .filter(table -> table.getFormat().equals(Optional.of("DELTA")))
                        .forEach(table ->
                                names.add(new TableName(parts.get(0), parts.get(1), table.getName()).toString()));
                // The last page has no token, which leads back to the first.
                token = page.getNextPageToken().orElse("");
            }
        } catch (Refusal refusal) {
            throw refusal.isNotFound() ? new TableNotFoundException(String.valueOf(refusal.getMessage())) : refusal;
        } catch (IOException e) {
            throw IoFailures.cannot("list " + schema, e);
        }
        return names.stream().distinct().sorted().toList();
    }
}
