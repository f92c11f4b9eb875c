package dev.deltalog.runtime.internal.jobs.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.text.Texts;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's name in a catalog. */
public record TableName(String catalog, String schema, String table) {
    private static final String PART = "\\s*(`(?:[^`]|``)++`|[^.`/\\s](?:[^.`/]*[^.`/\\s])?)\\s*";
    private static final Pattern NAME = Pattern.compile(String.join("\\.", PART, PART, PART));

    /** Reads {@code catalog.schema.table}, of which each part may be in back quotes. */
    public static TableName parse(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            throw new DeltaLogException(
                    Texts.quote(name) + " is not a table's name in a catalog: expected catalog.schema.table");
        }
        return new TableName(unquote(parts.group(1)), unquote(parts.group(2)), unquote(parts.group(3)));
    }

    private static String unquote(String part) {
        String name =
                part.startsWith("`") ? part.substring(1, part.length() - 1).replace("``", "`") : part;
        // In a URL these two would mean a directory, however they are escaped.
        if (name.equals(".") || name.equals("..")) {
            throw new DeltaLogException(part + " cannot be part of a table's name");
        }
        return name;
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
                .map(part -> part.matches("[^.`/\\s]+") ? part : "`" + part.replace("`", "``") + "`")
                .collect(Collectors.joining("."));
    }
}
