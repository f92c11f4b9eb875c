package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.clusterBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.file;
import static dev.deltalog.runtime.internal.txn.rules.Samples.uncounted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.Transaction;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules run again when a concurrent commit changes what they would say. */
class RulesOnRetryTest {
    private TestTable table;

    @BeforeEach
    void chooseTable(@TempDir Path root) {
        table = new TestTable(root);
    }

    @Test
    void aConcurrentFeatureAsksMoreOfAnAppend() {
        Transaction uncounted = table.accepts().begin(give(uncounted("a")));
        Transaction counted = table.begin(give(file("b")));
        table.accepts(feature("rowTracking"));

        table.refuses("row-tracking-row-count", uncounted);
        assertThat(counted.commit("WRITE").getVersion()).isEqualTo(2);
        assertThat(table.written(AddFile.class).get(0).getBaseRowId()).contains(0L);
    }

    @Test
    void aConcurrentFeatureExcludesAProperty() {
        Transaction manifests = table.accepts().begin(set("delta.compatibility.symlinkFormatManifest.enabled", "true"));
        table.accepts(feature("deletionVectors"));

        table.refuses("vectors-without-manifests", manifests);
    }

    @Test
    void concurrentClusteringColumnsStopADropAndAnAppendWithoutTheirStatistics() {
        table.accepts(MAPPED, clusterBy("id"));
        String stats =
                "{'numRecords':1,'nullCount':{'" + table.columnNamed("id").physicalName() + "':1}}";
        Transaction append = table.begin(give(file("a", stats)));
        Transaction dropN = table.begin(drop("n"));
        Transaction dropS = table.begin(drop("s"));
        table.accepts(clusterBy("n"));

        table.refuses("clustering-stats", append);
        table.refuses("clustering-columns", dropN);
        assertThat(dropS.commit("DROP COLUMN").getVersion()).isEqualTo(2);
    }

    @Test
    void aTableThatBecomesClusteredIsAConflict() {
        Transaction append = table.accepts().begin(give(FILE));
        table.accepts(clusterBy("n"));

        assertThatThrownBy(() -> append.commit("WRITE")).isInstanceOf(ProtocolChangedException.class);
    }

    @Test
    void aWarningIsGivenOnceHoweverOftenTheRulesRun() {
        Transaction empty = table.accepts().begin(give(FILE.withPath("_x/a")));
        table.accepts(feature("domainMetadata")).accepts(feature("v2Checkpoint"));

        assertThat(empty.commit("WRITE").getWarnings())
                .singleElement()
                .asString()
                .endsWith("[path-hidden]");
    }
}
