package dev.deltalog.runtime;

import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A checkpoint or a compaction names what it leaves out. */
class DroppedNamesTest {
    private static final String VECTOR =
            "'deletionVector':{'storageType':'i','pathOrInlineDv':'x','sizeInBytes':1,'cardinality':1,'zzCodec':'z'}";

    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    private void commitUnknownNames() {
        table.commit(
                5,
                sampleAddLine("a", "'zzOwner':'x'," + VECTOR),
                "{'zzLease':{'holder':'h'}}",
                "{'txn':{'appId':'app','version':1,'zzHost':'h'}}");
        // This commit is too large to be kept in memory, and its unknown action shares a line with an add.
        table.commit(
                6,
                sampleAddLine("b", "'tags':{'pad':'" + "x".repeat(300_000) + "'}")
                        .replaceFirst("}$", ",'zzRider':{}}"),
                "{'remove':{'path':'c','dataChange':true,'deletionTimestamp':" + System.currentTimeMillis()
                        + ",'zzWhy':1}}");
    }

    @Test
    void nothingIsDroppedFromALogThatTheModelKnows() {
        table.commit(5, sampleAddLine("a", "'zzNull':null"), "{'commitInfo':{'zzAnything':1}}");
        assertThat(table.open().snapshot().checkpoint().getDroppedNames()).isEmpty();
        assertThat(table.open().writeCompaction(1, 5).getDroppedNames()).isEmpty();
    }

    @Test
    void aCheckpointNamesFieldsAtAnyDepthAndActions() {
        commitUnknownNames();
        assertThat(table.open().snapshot().checkpoint().getDroppedNames())
                .containsExactly(
                        "add.deletionVector.zzCodec",
                        "add.zzOwner",
                        "remove.zzWhy",
                        "txn.zzHost",
                        "zzLease",
                        "zzRider");
    }

    @Test
    void aV2CheckpointKeepsTheFieldsOfTheActionsInItsJsonFile() {
        table.open()
                .snapshot()
                .newTransaction()
                .setProperty("delta.checkpointPolicy", "v2")
                .upgradeProtocol()
                .commit("SET");
        table.commit(6, sampleAddLine("a", "'zzOwner':'x'"), "{'txn':{'appId':'app','version':1,'zzHost':'h'}}");
        assertThat(table.open().snapshot().checkpoint().getDroppedNames()).containsExactly("add.zzOwner");
        assertThat(table.open()
                        .snapshot()
                        .getTransactions()
                        .get("app")
                        .getUnknownFields()
                        .names())
                .containsExactly("zzHost");
    }

    @Test
    void aFieldOfAFileThatIsGoneIsNoLoss() {
        table.commit(5, sampleAddLine("a", "'zzOwner':'x'"));
        table.commit(6, "{'remove':{'path':'a','dataChange':true}}");
        assertThat(table.open().snapshot().checkpoint().getDroppedNames()).isEmpty();
    }

    @Test
    void aCompactionKeepsFieldsAndNamesActions() {
        commitUnknownNames();
        CompactionResult result = table.open().writeCompaction(4, 6);
        assertThat(result.getDroppedNames()).containsExactly("zzLease", "zzRider");
        assertThat(table.logFile(result.getPath().getName()))
                .content()
                .contains("zzOwner", "zzCodec", "zzHost", "zzWhy");
    }
}
