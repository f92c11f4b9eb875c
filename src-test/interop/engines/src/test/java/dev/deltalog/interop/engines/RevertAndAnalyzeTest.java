package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.Revert;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark reads what a revert and an analysis leave of its table with column mapping, vectors, row tracking and the change feed. */
class RevertAndAnalyzeTest {
    private static final String WITH_ROW_IDS = "SELECT *, _metadata.row_id, _metadata.row_commit_version FROM $t";

    @TempDir
    Path root;

    private List<String> rows(String query) {
        return Spark.rows(root, query).stream().map(Row::toString).sorted().toList();
    }

    private List<String> changesFrom(long version) {
        return rows("SELECT id, _change_type FROM table_changes('$t', " + version + ")");
    }

    private DeltaLog log() {
        return DeltaLog.forTable(new Configuration(), root.toString());
    }

    private long newest() {
        return log().snapshot().getVersion();
    }

    private long revert(long version) {
        return Revert.plan(log(), version).apply().orElseThrow().getVersion();
    }

    @Test
    void revertsVectorsACompactionAndADroppedColumn() {
        Twins.write(root, Twins.RICH_TABLE);
        List<String> original = rows(WITH_ROW_IDS);

        Twins.write(root, "DELETE FROM $t WHERE id IN (0, 1)", "INSERT INTO $t VALUES (20, 'new', 'a b')");
        assertThat(changesFrom(revert(2))).containsExactly("[0,insert]", "[1,insert]");
        List<String> kept = rows(WITH_ROW_IDS);
        assertThat(kept).containsAll(original).hasSize(13);

        Twins.write(root, "OPTIMIZE $t");
        assertThat(changesFrom(revert(newest()))).isEmpty();

        Twins.write(root, "ALTER TABLE $t DROP COLUMN note", "INSERT INTO $t VALUES (21, '50%')");
        revert(newest() - 1);
        assertThat(rows(WITH_ROW_IDS)).containsAll(kept).hasSize(14).anyMatch(row -> row.startsWith("[21,null,50%,"));
        Spark.validate(root);
        assertThat(LogVerification.of(log()).getProblems()).isEmpty();
    }

    @Test
    void analyzesOnlyWhatSparkLeftOut() {
        Twins.write(root, Twins.RICH_TABLE, "DELETE FROM $t WHERE id = 0");
        assertThat(Analyze.plan(log()).getFiles().getCount()).isZero();
        Twins.write(
                root,
                "ALTER TABLE $t SET TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = '0')",
                "INSERT INTO $t SELECT id, concat('n', id), 'new' FROM range(20, 24, 1, 1)",
                "DELETE FROM $t WHERE id = 23",
                "ALTER TABLE $t UNSET TBLPROPERTIES ('delta.dataSkippingNumIndexedCols')");
        List<String> before = rows(WITH_ROW_IDS);

        Analyze plan = Analyze.plan(log());
        long version = plan.apply().orElseThrow().getVersion();

        assertThat(plan.getFiles().getCount()).isOne();
        assertThat(rows(WITH_ROW_IDS)).isEqualTo(before);
        assertThat(changesFrom(version)).isEmpty();
        assertThat(rows("SELECT max(id) FROM $t")).containsExactly("[22]");
        assertThat(rows("SELECT id FROM $t WHERE id >= 22 AND note = 'n22'")).containsExactly("[22]");
    }
}
