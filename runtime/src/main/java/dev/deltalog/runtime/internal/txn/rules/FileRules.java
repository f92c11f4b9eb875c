package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths, sizes and partition values of file actions. */
final class FileRules {
    private static final String INTERVAL_LITERAL =
            "INTERVAL '-?(\\d+(-\\d+)?' (YEAR|MONTH)|[\\d :.]+' (DAY|HOUR|MINUTE|SECOND))( TO [A-Z]+)?";

    // A partition directory may start with an underscore, and a change data file may also be added as data.
    private static final Pattern HIDDEN_DIRECTORY = Pattern.compile("(?:^|/)_(?!change_data/)[^/=]*/");

    private FileRules() {}

    static List<Rule> rules() {
        return List.of(
                onCommit(
                        "path-unique",
                        "A path is not empty, and a commit adds it once, removes it once and lists it once as change data.",
                        FileRules::invalidPaths),
                onAdd(
                        "add-beside-remove",
                        "A path is both added and removed only with different deletion vectors.",
                        commit -> !commit.removes().isEmpty(),
                        (commit, file) -> faultIf(
                                commit.removesFile(file.add()),
                                "duplicate path. It may be both added and removed only with different deletion vectors")),
                onAdd(
                        "path-live-once",
                        "An add of a live path with another deletion vector comes with the remove of the old one.",
                        commit -> true,
                        (commit, file) -> faultIf(
                                !commit.liveAt(file.add()).isEmpty()
                                        && !commit.restates(file.add())
                                        && !commit.removesPath(file.add()),
                                "the file is live with another deletion vector, so its rows would appear twice. Remove that one in the same commit, as AddFile.removeRows does")),
                onAdd(
                                "path-hidden",
                                "A new file lies in a directory of the table that starts with `_`. The specification keeps data out of those, and VACUUM never looks there.",
                                commit -> true,
                                (commit, file) -> faultIf(
                                        file.isNew()
                                                && HIDDEN_DIRECTORY
                                                        .matcher(file.add().getPath())
                                                        .find()
                                                && !LogPaths.isAbsolute(
                                                        file.add().getPath()),
                                        "it lies in a hidden directory, where VACUUM will never delete it"))
                        .warning(),
                onCommit(
                        "size-not-negative",
                        "A file's size is not negative.",
                        commit -> Stream.concat(
                                commit.adds().stream()
                                        .filter(file -> file.getSize() < 0)
                                        .map(file -> about(file, "its size is " + file.getSize())),
                                commit.changeFiles().stream()
                                        .filter(file -> file.getSize() < 0)
                                        .map(file -> about(file, "its size is " + file.getSize())))),
                onAdd(
                        "size-zero",
                        "A new file does not have size 0, which no Parquet file has. Delta Spark would skip its rows.",
                        commit -> true,
                        (commit, file) -> faultIf(
                                file.isNew() && file.add().getSize() == 0,
                                "its size is 0, so engines would read no rows from it")),
                onPartitions(
                        "partition-keys",
                        "The keys of `partitionValues` are exactly the physical names of the partition columns.",
                        (table, values) -> breachIf(
                                !values.keySet().equals(Set.copyOf(table.partitionKeys())),
                                "its partitionValues have the keys " + values.keySet()
                                        + ", but the table's partition columns "
                                        + table.metadata().getPartitionColumns() + " need " + table.partitionKeys())),
                onPartitions(
                        "partition-value",
                        "A partition value is a value of its column's type. One in an unusual spelling is respelled.",
                        (table, values) -> partitionColumns(table)
                                .flatMap(column -> valueFault(column, textOf(column, values)).stream())),
                onPartitions(
                        "partition-not-null",
                        "A `NOT NULL` partition column has a value.",
                        (table, values) -> partitionColumns(table)
                                .filter(column -> !column.field().isNullable()
                                        && textOf(column, values).isEmpty())
                                .map(column ->
                                        "partition " + column + " is not nullable, but its value is null or empty")));
    }

    /** An add cannot be built with an empty path. */
    private static Stream<String> invalidPaths(ProposedCommit commit) {
        return Stream.concat(
                Stream.<FileAction>concat(commit.removes().stream(), commit.changeFiles().stream())
                        .filter(file -> file.getPath().isEmpty())
                        .map(file -> about(file, "the path is empty")),
                commit.repeatedPaths()
                        .map(file -> about(file, "duplicate path. A commit may add a path once and remove it once")));
    }

    private static Rule onPartitions(
            String name, String description, BiFunction<TableDefinition, StringMap, Stream<String>> breaches) {
        return onCommit(
                name,
                description,
                commit -> commit.oneFilePerPartition().stream()
                        .flatMap(file -> breaches.apply(
                                        commit.after(), Objects.requireNonNull(file.getPartitionValues()))
                                .map(breach -> about(file, breach))));
    }

    private static Stream<SchemaField> partitionColumns(TableDefinition table) {
        return table.metadata().getPartitionColumns().stream().flatMap(name -> table.find(List.of(name)).stream());
    }

    private static String textOf(SchemaField column, StringMap values) {
        return Objects.requireNonNullElse(values.get(column.physicalPath().get(0)), "");
    }

    private static Optional<String> valueFault(SchemaField column, String text) {
        String subject = "the value of partition " + column + " is unparsable: ";
        if (!TypedValues.isOrdered(column.type())) {
            boolean isInterval = TypeKind.of(column.type()) == TypeKind.INTERVAL;
            return faultIf(
                    isInterval && !text.isEmpty() && !text.matches(INTERVAL_LITERAL),
                    subject + "expected a literal such as INTERVAL '1-6' YEAR TO MONTH");
        }
        try {
            Object value = PartitionText.parse(text, column.type());
            return value != null && TypedValues.isTimestamp(column.type())
                    ? TimePrecision.of(column.type()).fault(value).map(fault -> subject + "it " + fault)
                    : Optional.empty();
        } catch (DeltaLogException e) {
            return Optional.of(subject + e.getMessage());
        }
    }
}
