package dev.deltalog.cli;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code alter} that go into one commit. They take effect in the order in which they stand here. */
final class TableChanges {
    /** The names before that of a new nested column, each with its dot. */
    private static final Pattern PARENT = Pattern.compile("(?s)\\s*((?:(?:`(?:[^`]|``)*+`|[^\\s`.]++)\\.)*+)(.*)");

    /** A column's path and its new type. SQL puts the word TYPE between them. */
    private static final Pattern RETYPED =
            Pattern.compile("(?is)((?:`[^`]*+`|[^\\s\\p{Z}`:])++)[\\s\\p{Z}:]++(?:TYPE\\s+)?(.+)");

    @Option(names = "--unset", order = 1, paramLabel = "KEY", description = "Remove a table property.")
    List<String> unset = new ArrayList<>();

    @Option(names = "--set", order = 2, paramLabel = "KEY=VALUE", description = "Set a table property.")
    List<String> set = new ArrayList<>();

    @Option(
            names = "--drop-column",
            order = 3,
            split = ColumnOptions.COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Drop a column, such as note or s.x.")
    List<String> dropped = new ArrayList<>();

    @Option(names = "--rename-column", order = 4, paramLabel = "OLD=NEW", description = "Rename a column.")
    List<String> renamed = new ArrayList<>();

    @Option(
            names = "--add-column",
            order = 5,
            paramLabel = "COLUMN",
            description = "Add a column, in SQL: \"n DATE\" or \"s.y INT\".")
    List<String> added = new ArrayList<>();

    @Option(
            names = "--alter-column",
            order = 6,
            paramLabel = "COLUMN",
            description = "Widen a column's type: \"n BIGINT\" or \"s.y DOUBLE\".")
    List<String> retyped = new ArrayList<>();

    @Option(
            names = "--drop-not-null",
            order = 7,
            split = ColumnOptions.COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Let a column hold nulls.")
    List<String> nullable = new ArrayList<>();

    @Option(
            names = "--cluster-by",
            order = 8,
            split = ColumnOptions.COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Up to four clustering columns, or NONE.")
    List<String> clusterBy = new ArrayList<>();

    @Option(
            names = "--add-feature",
            order = 9,
            split = ",",
            paramLabel = "FEATURE",
            description = "Make the protocol support a feature.")
    List<String> features = new ArrayList<>();

    @Option(
            names = "--upgrade-protocol",
            order = 10,
            description = "Raise the protocol as far as the properties and columns need.")
    boolean upgradeProtocol;

    /** The kinds of change that were asked for, as Spark's history names them. */
    List<String> operations() {
        Map<String, Boolean> asked = new LinkedHashMap<>();
        asked.put("UNSET TBLPROPERTIES", !unset.isEmpty());
        asked.put("SET TBLPROPERTIES", !set.isEmpty());
        asked.put("DROP COLUMNS", !dropped.isEmpty());
        asked.put("RENAME COLUMN", !renamed.isEmpty());
        asked.put("ADD COLUMNS", !added.isEmpty());
        asked.put("CHANGE COLUMN", !retyped.isEmpty() || !nullable.isEmpty());
        asked.put("CLUSTER BY", !clusterBy.isEmpty());
        asked.put("UPGRADE PROTOCOL", !features.isEmpty() || (upgradeProtocol && !asked.containsValue(true)));
        return asked.keySet().stream().filter(asked::get).toList();
    }

    /** Returns warnings. */
    List<String> applyTo(Transaction transaction, Subcommand command) {
        Map<String, String> properties = PropertyOptions.parse(command, "--set", set);
        List<String> warnings = new ArrayList<>();
        for (String key : unset) {
            boolean isExact = transaction.getMetadata().getConfiguration().containsKey(key);
            if (!unsetProperty(transaction, isExact ? key : Text.strip(key), properties, command)) {
                warnings.add("the table had no property '" + key + "' to unset");
            }
        }
        if (!properties.isEmpty()) {
            // All at once, since one may imply a value for another.
            Metadata metadata = transaction.getMetadata();
            Map<String, @Nullable String> all = new LinkedHashMap<>(metadata.getConfiguration());
            all.putAll(properties);
            transaction.updateMetadata(metadata.withConfiguration(StringMap.copyOf(all)));
        }
        dropped.forEach(column -> transaction.dropColumn(Text.strip(column)));
        renamed.forEach(rename -> renameColumn(transaction, rename, command));
        added.forEach(definition -> addColumns(transaction, definition, command));
        retyped.forEach(definition -> alterColumn(transaction, definition, command));
        nullable.forEach(column -> transaction.dropNotNull(Text.strip(column)));
        if (!clusterBy.isEmpty()) {
            transaction.clusterBy(ColumnOptions.clustering(clusterBy));
        }
        features.forEach(feature -> transaction.addFeature(Text.strip(feature)));
        if (upgradeProtocol) {
            transaction.upgradeProtocol();
        }
        return warnings;
    }

    /** Returns whether the table had it. A misspelt key that it does have must be removable. */
    private static boolean unsetProperty(
            Transaction transaction, String key, Map<String, String> alsoSet, Subcommand command) {
        if (alsoSet.containsKey(key)) {
            throw command.wrongUsage("Both --set and --unset name " + key);
        }
        StringMap before = transaction.getMetadata().getConfiguration();
        if (!before.containsKey(key)) {
            PropertyOptions.refuseNearMiss(command, "--unset", key);
        }
        return !transaction.removeProperty(key).getMetadata().getConfiguration().equals(before);
    }

    private static void renameColumn(Transaction transaction, String rename, Subcommand command) {
        List<String> sides = ColumnOptions.split(rename, "=");
        if (sides.size() != 2 || sides.stream().anyMatch(String::isBlank)) {
            throw command.wrongUsage("--rename-column takes OLD=NEW, not '" + rename + "'");
        }
        List<String> from = ColumnOptions.path(sides.get(0));
        List<String> to = ColumnOptions.path(sides.get(1));
        if (to.size() > 1 && !parentOf(to).equals(parentOf(from))) {
            throw command.wrongUsage(
                    "--rename-column cannot move a column to another struct, as '" + rename + "' would");
        }
        transaction.renameColumn(Text.strip(sides.get(0)), to.get(to.size() - 1));
    }

    private static void addColumns(Transaction transaction, String definition, Subcommand command) {
        Matcher parts = PARENT.matcher(definition);
        String parent = parts.matches() ? parts.group(1).replaceFirst("\\.$", "") : "";
        List<StructField> columns = ColumnOptions.definitions(command, "--add-column", parts.group(2))
                .getFields();
        if (!parent.isEmpty() && columns.size() > 1) {
            throw command.wrongUsage("Give each nested column an --add-column of its own");
        }
        if (parent.isEmpty()) {
            columns.forEach(transaction::addColumn);
        } else {
            transaction.addColumn(parent, columns.get(0));
        }
    }

    private static void alterColumn(Transaction transaction, String definition, Subcommand command) {
        Matcher parts = RETYPED.matcher(Text.strip(definition));
        if (!parts.matches()) {
            throw command.wrongUsage(
                    "--alter-column takes a column and its new type, as in \"n BIGINT\", not '" + definition + "'");
        }
        if (parts.group(2).matches("(?i)DROP\\s+NOT\\s+NULL")) {
            throw command.wrongUsage("For that, use --drop-not-null " + parts.group(1));
        }
        List<StructField> columns = ColumnOptions.definitions(command, "--alter-column", "c " + parts.group(2))
                .getFields();
        DataType type = columns.get(0).getType();
        if (!columns.equals(List.of(StructField.of("c", type)))) {
            throw command.wrongUsage("--alter-column takes one column and only its type, not '" + definition + "'");
        }
        transaction.alterColumnType(parts.group(1), type);
    }

    private static List<String> parentOf(List<String> path) {
        return path.subList(0, path.size() - 1);
    }
}
