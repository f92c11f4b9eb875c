package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.NAME;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.add;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.adds;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.drain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.parquet.ParquetFixtures.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One large row group, as Spark writes them, with tombstones and a protocol among the adds. */
class ParquetPiecesTest {
    private static final Protocol PROTOCOL =
            Protocol.builder().minReaderVersion(1).minWriterVersion(2).build();
    private static final List<AddFile> ADDS = new ArrayList<>();
    private static final List<RemoveFile> REMOVES = new ArrayList<>();
    private static byte[] bytes;

    private final Store store = new Store(bytes);

    @BeforeAll
    static void writeFile() {
        List<Action> rows = new ArrayList<>();
        for (int i = 0; i < 90_000; i++) {
            if (i % 97 == 0) {
                RemoveFile remove =
                        RemoveFile.builder().path("gone-" + i).dataChange(true).build();
                rows.add(remove);
                REMOVES.add(remove.withDataChange(false));
            }
            AddFile add = add("file-" + i)
                    .partitionValues(StringMap.of("p", "v" + i % 5))
                    .stats("{\"numRecords\":" + i + ",\"padding\":\"" + "x".repeat(40) + "\"}")
                    .build();
            rows.add(add.withDataChange(true));
            ADDS.add(add);
        }
        rows.add(70_000, PROTOCOL);
        bytes = ParquetFixtures.write(
                CheckpointFormat.CLASSIC.withRowGroupRows(100_000).withCodec(CompressionCodec.UNCOMPRESSED), rows);
    }

    @Test
    void piecesOfARowGroupHoldEachActionOnce() {
        ParquetLogFile file = store.open();
        List<AddFile> adds = new ArrayList<>();
        List<RemoveFile> removes = new ArrayList<>();
        for (RowRange piece : file.pieces()) {
            adds.addAll(drain(file.adds(piece, null, true)));
            removes.addAll(drain(file.removes(piece)));
        }

        assertThat(file.pieces()).hasSize(2);
        assertThat(adds.equals(ADDS)).isTrue();
        assertThat(removes).isEqualTo(REMOVES);
        assertThat(store.bytesRead).isLessThan(bytes.length * 5L / 4);
        assertThat(store.largestRead).isLessThan(bytes.length / 20);
        assertThat(store.openHandles).isZero();
    }

    @Test
    void aRowGroupOfFewWideRowsIsDividedToo() {
        String stats = "{\"padding\":\"" + "x".repeat(50_000) + "é\"}";
        Binary stored = Binary.fromString(stats);
        ForeignFile wide = ForeignFile.ofAdds("optional binary stats (STRING);")
                .codec(CompressionCodecName.SNAPPY)
                .properties(settings -> settings.withDictionaryEncoding(false));
        List<AddFile> expected = new ArrayList<>();
        for (int i = 0; i < 1300; i++) {
            wide.add("file-" + i).append("stats", stored);
            expected.add(add("file-" + i).stats(stats).build());
        }
        ParquetLogFile file = wide.open();

        assertThat(file.pieces()).hasSize(2);
        Iterator<AddFile> next = expected.iterator();
        for (RowRange piece : file.pieces()) {
            Cursors.forEach(
                    file.adds(piece, null, true),
                    add -> assertThat(add.equals(next.next())).isTrue());
        }
        assertThat(next).isExhausted();
    }

    @Test
    void equalPartitionValuesAreShared() {
        Set<StringMap> maps = Collections.newSetFromMap(new IdentityHashMap<>());
        adds(store.open()).forEach(add -> maps.add(add.getPartitionValues()));
        assertThat(maps).hasSizeLessThan(50);
    }

    @Test
    void theProtocolIsReadWithoutTheFiles() {
        assertThat(store.open().actions("protocol", "metaData")).containsExactly(PROTOCOL.wrap());
        assertThat(store.reads).isLessThanOrEqualTo(2);
        assertThat(store.bytesRead).isLessThan(bytes.length / 20);
    }

    @Test
    void statisticsAreNotReadUnlessWanted() {
        ParquetLogFile file = store.open();
        assertThat(drain(file.adds(file.all(), null, false)))
                .hasSameSizeAs(ADDS)
                .allMatch(add -> add.getStats().isEmpty());
        long statistics = ADDS.stream()
                .mapToLong(add -> add.getStats().orElseThrow().length())
                .sum();
        // Neighbouring reads are joined across small gaps.
        assertThat(store.bytesRead).isLessThan(bytes.length - statistics * 9 / 10);
    }

    @Test
    void aRemoteStoreSeesFewReads() {
        store.remote = true;
        assertThat(adds(store.open())).hasSameSizeAs(ADDS);
        assertThat(store.reads).isLessThanOrEqualTo(9);
    }

    @Test
    void closingEarlyReleasesTheHandle() {
        ParquetLogFile file = store.open();
        try (Batches<AddFile> batches = file.adds(file.all(), null, true)) {
            assertThat(batches.next()).isNotEmpty();
            assertThat(store.openHandles).isOne();
        }
        assertThat(store.openHandles).isZero();
    }

    @Test
    void aFailingStoreIsNotReportedAsDamage() {
        ParquetLogFile file = store.open();
        store.failure = new IOException("connection reset");
        assertThatThrownBy(() -> adds(file))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(NAME, "connection reset");
        assertThat(store.openHandles).isZero();
    }
}
