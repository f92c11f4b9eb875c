package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructType;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Columns as people type them. A name that holds a dot, a comma or an equals sign goes in back quotes. */
final class ColumnOptions {
    /** Follows a separator, to match it only outside back quotes. */
    private static final String UNQUOTED = "(?=(?:[^`]*+`[^`]*+`)*+[^`]*+$)";

    static final String COMMA = "," + UNQUOTED;

    private ColumnOptions() {}

    static List<String> split(String text, String separator) {
        return List.of(text.split(Pattern.quote(separator) + UNQUOTED, -1));
    }

    static List<String> path(String text) {
        return split(text, ".").stream().map(ColumnOptions::name).toList();
    }

    static String name(String text) {
        String name = Text.strip(text);
        return name.matches("(?s)`.*`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }

    /** As in SQL, {@code NONE} stands for no columns. */
    static String[] clustering(List<String> columns) {
        String[] names = columns.stream().map(Text::strip).toArray(String[]::new);
        return names.length == 1 && Stream.of("", "none").anyMatch(names[0]::equalsIgnoreCase) ? new String[0] : names;
    }

    static StructType definitions(Subcommand command, String option, String sql) {
        StructType columns;
        try {
            columns = StructType.fromSql(sql);
        } catch (DeltaLogException e) {
            throw command.wrongUsage(option + " '" + Summaries.brief(sql) + "': " + e.getMessage());
        }
        if (columns.getFields().isEmpty()) {
            throw command.wrongUsage(option + " names no column");
        }
        return columns;
    }
}
