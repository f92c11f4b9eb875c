package dev.deltalog.suites.follow;

import static dev.deltalog.suites.support.LogBuilder.METADATA;
import static dev.deltalog.suites.support.LogBuilder.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.follow.ChangeFeed;
import dev.deltalog.suites.support.LogBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeFeedTest {
    private static final Metadata RECORDING =
            METADATA.withConfiguration(StringMap.of("delta.enableChangeDataFeed", "true"));

    @TempDir
    Path root;

    private LogBuilder table;

    @BeforeEach
    void createTable() {
        table = new LogBuilder(root).commit(LogBuilder.PROTOCOL, RECORDING, without(0));
    }

    private static AddFile without(long... rows) {
        return add("a").withDeletionVector(DeletionVectors.inline(RowIndexes.of(rows)));
    }

    /** Each file with what is selected of its first four rows. */
    private List<String> feed(long from, long to) {
        ChangeFeed feed = ChangeFeed.of(table.log(), from, to);
        return feed.files()
                .map(file -> {
                    LongPredicate rows = file.selectedRows(feed.getEnd().deletionVectors());
                    return file.getVersion() + " " + file.getChangeType() + " " + file.getPath() + " "
                            + LongStream.range(0, 4).filter(rows).boxed().toList();
                })
                .toList();
    }

    @Test
    void vectorsSelectRows() {
        table.commit(without(1, 2), without(0).remove())
                .commit(without(1, 2).remove(), add("a"))
                .commit(add("a").remove(), without(3))
                .commit(without(3).remove());
        assertThat(feed(0, 99))
                .containsExactly(
                        "0 INSERT a [1, 2, 3]",
                        "1 DELETE a [1, 2]",
                        "1 INSERT a [0]",
                        "2 INSERT a [1, 2]",
                        "3 DELETE a [3]",
                        "4 DELETE a [0, 1, 2]");
        assertThat(feed(2, 2)).containsExactly("2 INSERT a [1, 2]");
    }

    @Test
    void rowsComeAndGoAsTheyDoInTheSnapshots() {
        table.commit(add("a").remove(), add("b"))
                .commit(add("b").remove(), add("b").remove())
                .commit(add("b").remove())
                .commit(add("c"), add("c"), add("d"), add("d").remove())
                .commit(add("e"), add("e"))
                .commit(add("e").remove());
        assertThat(feed(1, 6))
                .containsExactly(
                        "1 INSERT b [0, 1, 2, 3]",
                        "2 DELETE b [0, 1, 2, 3]",
                        "4 INSERT c [0, 1, 2, 3]",
                        "5 INSERT e [0, 1, 2, 3]",
                        "6 DELETE e [0, 1, 2, 3]");
    }

    @Test
    void changeDataReplacesTheFilesAndCopiedRowsAreNoChange() {
        Action idleMerge = ActionJson.read("""
                {"commitInfo":{"operation":"MERGE","operationMetrics":
                {"numTargetRowsInserted":"0","numTargetRowsUpdated":"0","numTargetRowsDeleted":"0"}}}""").unwrap();
        table.commit(
                        add("b"),
                        AddCDCFile.builder()
                                .path("cdc")
                                .partitionValues(StringMap.of())
                                .size(1)
                                .build())
                .commit(add("b").remove(false), add("c").withDataChange(false))
                .commit(idleMerge, add("c").remove(), add("d"));
        assertThat(feed(1, 3)).containsExactly("1 IN_FILE cdc [0, 1, 2, 3]");
    }

    @Test
    void whatCannotBeToldIsRefused() {
        Metadata narrower = RECORDING.withSchemaString(
                StructType.of().add("id", PrimitiveType.LONG).toJson());
        table.commit(METADATA)
                .commit(RECORDING)
                .commit(narrower)
                .commit(RECORDING)
                .commit(add("b"))
                .commit(add("b").remove(), add("b"));
        assertThatThrownBy(() -> feed(0, 2)).hasMessageContaining("version 1: delta.enableChangeDataFeed");
        assertThatThrownBy(() -> feed(2, 3)).hasMessageContaining("column 'zone' is dropped");
        assertThat(feed(3, 4)).isEmpty();
        assertThatThrownBy(() -> feed(6, 6)).hasMessageContaining("without a deletion vector");
        assertThatThrownBy(() -> feed(3, 2)).hasMessageContaining("ends before it starts");
        assertThatThrownBy(() -> feed(7, 8)).isInstanceOf(VersionNotFoundException.class);
    }
}
