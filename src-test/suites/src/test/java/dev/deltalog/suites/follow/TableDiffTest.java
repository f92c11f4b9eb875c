package dev.deltalog.suites.follow;

import static dev.deltalog.suites.support.LogBuilder.METADATA;
import static dev.deltalog.suites.support.LogBuilder.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.Alterations;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableDiffTest {
    @TempDir
    Path root;

    private static AddFile rows(String path, int count) {
        return add(path).withStats("{\"numRecords\":" + count + "}");
    }

    private static List<String> paths(TableDiff diff) {
        return diff.changes().map(change -> change.actions().get(0).getPath()).toList();
    }

    @Test
    void aDiffCountsFilesRowsAndBytes() {
        RowRemoval deletion = rows("b", 5).removeRows(DeletionVectors.inline(RowIndexes.of(0, 1)), true);
        new LogBuilder(root)
                .create(rows("a", 3), rows("b", 5))
                .commit(rows("passing", 9), rows("a", 3).remove())
                .commit(
                        rows("passing", 9).remove(),
                        rows("c", 20),
                        rows("d", 1),
                        deletion.getAdd(),
                        deletion.getRemove());
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Snapshot older = watch.log().snapshotAt(0);
        Snapshot newer = watch.log().snapshot();
        watch.reset();

        TableDiff diff = TableDiff.between(older, newer);
        assertThat(paths(diff)).containsExactly("a", "b", "c", "d");
        assertThat(List.of(diff.getAddedFileCount(), diff.getRemovedFileCount(), diff.getChangedFileCount()))
                .containsExactly(2L, 1L, 1L);
        assertThat(diff.getRowChange()).contains(16L);
        assertThat(diff.getSizeChange()).contains(10L);
        assertThat(watch.opened).doesNotHaveDuplicates();
        assertThatThrownBy(() -> TableDiff.between(newer, older)).hasMessageContaining("2 and then 0");
    }

    @Test
    void aDiffComparesFilesWhereTheCommitsDoNotTell() throws IOException {
        LogBuilder table = new LogBuilder(root)
                .create(add("a"))
                .commit(rows("a", 3).withDataChange(false))
                .commit(rows("a", 3).remove().withStats(Optional.empty()));
        DeltaLog log = table.log();
        assertThat(paths(TableDiff.between(log.snapshotAt(0), log.snapshotAt(1))))
                .isEmpty();
        assertThat(TableDiff.between(log.snapshotAt(1), log.snapshot()).getRowChange())
                .contains(-3L);
        assertThat(TableDiff.comparingFiles(log.snapshotAt(1), log.snapshot()).getRowChange())
                .contains(-3L);

        table.checkpoint(0, List.of(add("a"))).checkpoint(2, List.of()).deleteCommits(0, 1);
        assertThat(paths(TableDiff.between(log.snapshotAt(0), log.snapshot()))).containsExactly("a");
    }

    @Test
    void aRemoveThatLeavesOutTheVectorRemovesNothing() {
        DeltaLog log = new LogBuilder(root)
                .create(rows("a", 30).withDeletionVector(DeletionVectors.inline(RowIndexes.of(1))))
                .commit(add("a").remove(false), rows("merged", 30).withDataChange(false))
                .commit(rows("merged", 40).withSize(15))
                .log();
        TableDiff diff = TableDiff.between(log.snapshotAt(0), log.snapshotAt(1));
        assertThat(paths(diff)).containsExactly("merged");
        assertThat(diff.getRowChange()).contains(30L);

        TableDiff overwritten = TableDiff.between(log.snapshotAt(1), log.snapshotAt(2));
        assertThat(overwritten.getRowChange()).contains(10L);
        assertThat(overwritten.getSizeChange()).contains(5L);
    }

    @Test
    void alterationsNameEachDifference() {
        StructField id = StructField.of("id", PrimitiveType.INTEGER).withColumnMapping(1, "col-1");
        StructField name = StructField.of("name", PrimitiveType.STRING).withColumnMapping(2, "col-2");
        StructField note = StructField.of("note", PrimitiveType.STRING).withColumnMapping(3, "col-3");
        Metadata before = METADATA.withSchemaString(
                        StructType.of(id, name, note).toJson())
                .withConfiguration(StringMap.of("delta.columnMapping.mode", "name"));
        Metadata after = before.withSchemaString(StructType.of(
                                name.withName("title").withMetadata("comment", JsonValue.of("shown")),
                                id.withType(PrimitiveType.LONG),
                                note.withColumnMapping(4, "col-4").withNullable(false))
                        .toJson())
                .withConfiguration(StringMap.of("delta.columnMapping.mode", "name", "owner", "ops"))
                .withDescription("orders");

        assertThat(Stream.concat(
                                Alterations.between(before, after).stream(),
                                Alterations.between(LogBuilder.protocol("a"), LogBuilder.protocol("b")).stream())
                        .map(one -> one.getKind() + " " + one.getName() + ": "
                                + one.getBefore().orElse("-") + " to "
                                + one.getAfter().orElse("-")))
                .containsExactly(
                        "COLUMN note: STRING to -",
                        "COLUMN note: - to STRING NOT NULL",
                        "COLUMN_NAME title: name to title",
                        "COLUMN_METADATA title comment: - to shown",
                        "COLUMN id: INT to BIGINT",
                        "COLUMN_ORDER : id, title to title, id",
                        "PROPERTY owner: - to ops",
                        "FIELD description: - to orders",
                        "FEATURE a: supported to -",
                        "FEATURE b: - to supported");
    }
}
