package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Restore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our restore and clone, against Spark's RESTORE and SHALLOW CLONE. */
class RestoreAndCloneTest {
    private static final String WITH_ROW_IDS = "SELECT *, _metadata.row_id, _metadata.row_commit_version FROM $t";

    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    private static Path original;

    @BeforeAll
    static void writeHistory() {
        original = shared.resolve("original");
        Twins.write(
                original,
                Twins.RICH_TABLE,
                "DELETE FROM $t WHERE id IN (0, 1)",
                "UPDATE $t SET note = 'changed' WHERE id IN (3, 5)",
                "DELETE FROM $t WHERE zone = '50%'");
    }

    /** Restores a version on both twins, and gives the rows. */
    private static List<String> restore(Twins twins, long version) {
        String id = twins.log().snapshot().getMetadata().getId();
        assertThat(Restore.plan(twins.log(), version).apply().orElseThrow().getWarnings())
                .isEmpty();
        twins.runOnSparks("RESTORE TABLE $t TO VERSION AS OF " + version);
        twins.assertSameLiveFiles();
        Snapshot sparks = twins.sparksLog().snapshot();
        // Spark gives a replaced table a new id, and takes that back in a restore. Ours stays, so that followers can go
        // on.
        assertThat(twins.log().snapshot().getMetadata())
                .isEqualTo(sparks.getMetadata().withId(id));
        assertThat(twins.log().snapshot().getDomainMetadata()).isEqualTo(sparks.getDomainMetadata());
        assertSameCommit(twins.log(), twins.sparksLog());
        return twins.assertSame(WITH_ROW_IDS);
    }

    private static void assertSameCommit(DeltaLog ours, DeltaLog sparks) {
        assertThat(ours.snapshot().getFeatures().getSupported())
                .isEqualTo(sparks.snapshot().getFeatures().getSupported());
        assertThat(newestCommit(ours).getOperation())
                .isEqualTo(newestCommit(sparks).getOperation());
        assertThat(newestCommit(ours).getOperationMetrics())
                .isEqualTo(newestCommit(sparks).getOperationMetrics());
    }

    private static CommitInfo newestCommit(DeltaLog log) {
        try (Stream<Commit> history = log.history()) {
            return history.findFirst().orElseThrow().getCommitInfo().orElseThrow();
        }
    }

    @Test
    void restoreAcrossVectorsAndRowIds() throws IOException {
        Twins twins = Twins.copiedFrom(original, folder);

        assertThat(restore(twins, 2)).hasSize(10);

        assertThat(twins.assertSameChangeFeed(5)).hasSize(7);
        twins.assertSameStoredFiles();
    }

    @Test
    void restoreAcrossColumnsAndAReplacedTable() throws IOException {
        Path changed = Twins.copiedFrom(original, folder.resolve("first")).sparks();
        Twins.write(
                changed,
                "ALTER TABLE $t RENAME COLUMN id TO key",
                "ALTER TABLE $t DROP COLUMN note",
                "ALTER TABLE $t ADD COLUMN day DATE",
                """
                        REPLACE TABLE $t USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableRowTracking' = 'true')
                        AS SELECT 'text' AS id""");
        Twins twins = Twins.copiedFrom(changed, folder);

        assertThat(restore(twins, 7)).hasSize(7);
        assertThat(restore(twins, 1)).hasSize(12);

        Spark.rows(twins.ours(), "INSERT INTO $t VALUES (20, 'new', 'a b')");
        assertThat(Spark.rows(twins.ours(), "SELECT DISTINCT _metadata.row_id FROM $t"))
                .hasSize(13);
    }

    @Test
    void cloneOfAnOlderVersion() {
        Twins clones = new Twins(folder.resolve("ours"), folder.resolve("sparks"));
        Snapshot source = new Twins(original, original).log().snapshotAt(3);

        assertThat(Clone.plan(source, clones.log()).apply().getWarnings()).isEmpty();
        clones.runOnSparks("CREATE TABLE $t SHALLOW CLONE delta.`" + original + "` VERSION AS OF 3");

        assertSameCommit(clones.log(), clones.sparksLog());
        assertThat(locations(clones.log())).isEqualTo(locations(clones.sparksLog()));
        assertThat(clones.assertSameRows()).hasSize(10);
        assertThat(clones.assertSameChangeFeed(0)).hasSize(10);
        Spark.rows(clones.ours(), "DELETE FROM $t WHERE id = 4");
        assertThat(Spark.rows(clones.ours(), "SELECT DISTINCT _metadata.row_id FROM $t"))
                .hasSize(9);
    }

    @Test
    void deepCloneTwiceAndThenWithoutItsSource() throws IOException {
        Path moved = Twins.copiedFrom(original, folder.resolve("source")).ours();
        DeltaLog source = new Twins(moved, moved).log();
        Twins twins = new Twins(folder.resolve("backup"), original);
        String rowIds = "SELECT id, _metadata.row_id FROM $t WHERE id IN (4, 6)";
        Clone.planDeep(source.snapshotAt(1), twins.log()).apply();
        var numbered = Spark.rows(twins.ours(), "SELECT id, _metadata.row_id FROM $t");

        Clone.planDeep(source.snapshotAt(2), twins.log()).apply();
        assertThat(new Twins(twins.ours(), twins.ours()).assertSameChangeFeed(1))
                .containsExactly("[0,n0,a b,delete,1]", "[1,n1,50%,delete,1]");
        assertThat(Spark.rows(twins.ours(), rowIds)).hasSize(2).isSubsetOf(numbered);

        Clone.planDeep(source.snapshot(), twins.log()).apply();
        Files.move(moved, folder.resolve("gone"));
        assertThat(twins.assertSameRows()).hasSize(7);
        Spark.rows(twins.ours(), "INSERT INTO $t VALUES (20, 'new', 'a b')");
        assertThat(Spark.rows(twins.ours(), "SELECT DISTINCT _metadata.row_id FROM $t"))
                .hasSize(8);
    }

    /** Row ids follow the order of the adds, and a colon in a path may be escaped or not. */
    private static List<String> locations(DeltaLog log) {
        try (Stream<AddFile> files = log.snapshot().files()) {
            return files.map(file -> URI.create(file.getPath()).getPath() + " " + file.getPartitionValues() + " "
                            + file.getDeletionVector().map(DeletionVectorDescriptor::uniqueId))
                    .sorted()
                    .toList();
        }
    }
}
