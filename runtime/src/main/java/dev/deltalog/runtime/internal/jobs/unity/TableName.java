package dev.deltalog.runtime.internal.jobs.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.runtime.internal.text.Texts;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's name in a catalog. */
public record TableName(String catalog, String schema, String table) {

    /** Reads {@code catalog.schema.table}, of which each part may be in back quotes. */
    public static TableName parse(String name) {
        List<String> parts = SqlTokeniser.dottedNames(name)
                .filter(names -> names.size() == 3 && !names.contains(""))
                .filter(names ->
                        SqlTokeniser.tokens(name, Dialect.NAMES).stream().noneMatch(token -> token.is("/")))
                .orElseThrow(() -> new DeltaLogException(
                        Texts.quote(name) + " is not a table's name in a catalog: expected catalog.schema.table"));
        for (String part : parts) {
            // In a URL these two would mean a directory, however they are escaped.
            if (part.equals(".") || part.equals("..")) {
                throw new DeltaLogException(SqlTokeniser.quote(part) + " cannot be part of a table's name");
            }
        }
        return new TableName(parts.get(0), parts.get(1), parts.get(2));
    }

    String schemaPath() {
        return "/catalogs/" + escape(catalog) + "/schemas/" + escape(schema);
    }

    String tablePath() {
        return schemaPath() + "/tables/" + escape(table);
    }

    static String escape(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return Stream.of(catalog, schema, table)
                .map(part -> part.matches("[^.`/\\s]+") ? part : SqlTokeniser.quote(part))
                .collect(Collectors.joining("."));
    }
}
