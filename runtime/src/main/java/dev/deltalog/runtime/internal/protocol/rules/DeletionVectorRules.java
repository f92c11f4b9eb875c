package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Deletion vectors. A vector is new unless the live file at its path already has it. */
public final class DeletionVectorRules implements FeatureRules {
    private static final String SPARK_METADATA_COLUMN = "_metadata";

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "vectors-without-manifests",
                        "Deletion vectors exclude symlink manifests, whose readers would see the deleted rows.",
                        table -> breachIf(
                                table.supports(Feature.DELETION_VECTORS)
                                        && table.isTrue(TableProperty.SYMLINK_MANIFEST),
                                "the feature " + Feature.DELETION_VECTORS + " excludes "
                                        + TableProperty.SYMLINK_MANIFEST + "=true")),
                onCommit(
                        "remove-matches-vector",
                        "A remove has the deletion vector of the live file.",
                        commit -> commit.removes().stream()
                                .filter(remove -> !commit.liveAt(remove).isEmpty()
                                        && commit.liveAt(remove).stream()
                                                .noneMatch(live -> ProposedCommit.haveSameVector(
                                                        live.getDeletionVector(), remove.getDeletionVector())))
                                .map(
                                        remove -> about(
                                                remove,
                                                "the live file has another deletion vector, so nothing would be removed. Make the remove from the snapshot's add"))),
                onVector(
                        "vector-feature",
                        "A deletion vector needs the feature, and a new one needs `delta.enableDeletionVectors=true`. Those of a restore and a clone are not new.",
                        DeletionVectorRules::missingFeature),
                onCommit(
                        "vector-metadata-column",
                        "No file has a deletion vector while a top-level column is named `_metadata`. Delta Spark takes that column for its own, and cannot read the table.",
                        DeletionVectorRules::vectorsBesideMetadataColumn),
                onVector(
                        "vector-row-count",
                        "A file with a deletion vector has `numRecords`, and at least as many rows as the vector deletes.",
                        (commit, file) -> rowCountFault(file)),
                onVector(
                        "vector-descriptor",
                        "A new vector's descriptor can be followed: an inline one decodes and has no offset, and one in a file has an offset and a UUID or an absolute path.",
                        (commit, file) -> commit.restates(file.add())
                                ? Optional.empty()
                                : commit.descriptorFault(vectorOf(file))),
                onVector(
                        "vector-wide-bounds",
                        "A file with a new deletion vector has `tightBounds=false`. A restore, a revert and a clone keep the statistics as they were.",
                        (commit, file) -> faultIf(
                                !commit.inheritsFiles() && !commit.restates(file.add()) && !file.declaresWideBounds(),
                                "a new deletion vector needs tightBounds=false in stats. Use removeRows(vector, true)")),
                onAdd(
                        "vector-shrinks",
                        "A file's new vector deletes no fewer rows than its old one. To bring deleted rows back, restore a version or revert a commit.",
                        commit -> commit.after().supports(Feature.DELETION_VECTORS) && !commit.inheritsFiles(),
                        (commit, file) -> faultIf(
                                commit.liveAt(file.add()).stream()
                                        .anyMatch(live -> deletedRows(live) > deletedRows(file.add())),
                                "it deletes fewer rows than the live file does, so deleted rows come back. A new vector must include the old one")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "A vector's file exists, and `numRecords` is the true number of rows in the data file.",
                "The table has no `_symlink_format_manifest` directory from an earlier time.");
    }

    private static Rule onVector(
            String name, String description, BiFunction<ProposedCommit, InspectedFile, Optional<String>> breach) {
        return onAdd(
                name,
                description,
                commit -> true,
                (commit, file) -> file.add().getDeletionVector().flatMap(unused -> breach.apply(commit, file)));
    }

    private static Optional<String> missingFeature(ProposedCommit commit, InspectedFile file) {
        if (!commit.after().supports(Feature.DELETION_VECTORS)) {
            return Optional.of("the table's protocol lacks the feature " + Feature.DELETION_VECTORS);
        }
        return faultIf(
                commit.origin().isEmpty()
                        && !commit.restates(file.add())
                        && !commit.after().isActive(Feature.DELETION_VECTORS),
                "a new deletion vector needs the table property " + TableProperty.ENABLE_DELETION_VECTORS + "=true");
    }

    private static Stream<String> vectorsBesideMetadataColumn(ProposedCommit commit) {
        if (!hasMetadataColumn(commit.after())) {
            return Stream.empty();
        }
        boolean isNewColumn =
                commit.before().filter(table -> !hasMetadataColumn(table)).isPresent();
        return commit.adds().stream()
                .filter(add -> add.getDeletionVector().isPresent() && (isNewColumn || !commit.restates(add)))
                .findFirst()
                .or(() -> isNewColumn
                        ? commit.findSurvivor(file -> file.getDeletionVector().isPresent())
                        : Optional.empty())
                .map(file ->
                        "'" + file.getPath() + "' has a deletion vector, which Delta Spark cannot read beside column '"
                                + SPARK_METADATA_COLUMN + "'. Give the column another name, or rewrite the file")
                .stream();
    }

    private static boolean hasMetadataColumn(TableDefinition table) {
        return table.supports(Feature.DELETION_VECTORS)
                && table.schema().fieldNames().contains(SPARK_METADATA_COLUMN);
    }

    private static Optional<String> rowCountFault(InspectedFile file) {
        long deleted = deletedRows(file.add());
        return file.numRecords()
                .map(rows -> faultIf(
                        deleted < 0 || deleted > rows,
                        "its deletion vector has cardinality " + deleted + ", of " + rows + " rows"))
                .orElse(Optional.of("a file with a deletion vector needs numRecords in its stats"));
    }

    private static DeletionVectorDescriptor vectorOf(InspectedFile file) {
        return file.add().getDeletionVector().orElseThrow();
    }

    private static long deletedRows(AddFile file) {
        return file.getDeletionVector()
                .map(DeletionVectorDescriptor::getCardinality)
                .orElse(0L);
    }
}
