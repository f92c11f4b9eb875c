package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.reports.OperationReport;
import dev.deltalog.suites.support.Logs;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the order of a checkpoint saves, in the bytes that are read. */
class OrderedCheckpointTest implements DeltaLogListener {
    private static final int PARTITIONS = 100;

    @TempDir
    Path root;

    private final AtomicLong bytesRead = new AtomicLong();
    private TableFixture table;

    @Override
    public void onReport(OperationReport report) {
        bytesRead.addAndGet(report.getCost().getBytesRead());
    }

    private void create(String policy, int files) {
        table = TableFixture.create(root, "delta.checkpointPolicy", policy);
        append("f", files);
        table.checkpoint(files / 10, DeltaLogOptions.defaults());
    }

    private void append(String prefix, int files) {
        Random random = new Random(1);
        table.begin()
                .addAll(IntStream.range(0, files)
                        .mapToObj(i -> file(prefix + new UUID(random.nextLong(), i), i % PARTITIONS - 50))
                        .toList())
                .commit("WRITE");
    }

    private long bytesReadBy(Consumer<Snapshot> job) {
        Snapshot snapshot =
                Logs.open(root, DeltaLogOptions.defaults().withListener(this)).snapshot();
        bytesRead.set(0);
        job.accept(snapshot);
        return bytesRead.get();
    }

    private static List<AddFile> partition(Snapshot snapshot, int value) {
        return snapshot.scan().filter(Expressions.parse("p = " + value)).files().toList();
    }

    @Test
    void newFilesAreMergedIntoTheOrderOfTheirValues() {
        create("classic", 300);
        append("g", 300);
        table.log.snapshot().checkpoint();
        assertThat(TableFixture.files(table.log.snapshot()))
                .hasSize(600)
                .map(file -> Integer.valueOf(file.getPartitionValues().get("p")))
                .isSorted();
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void workOnOnePartitionLeavesMostOfTheCheckpointUnread(String policy) {
        int files = policy.equals("v2") ? 5000 : 50_000;
        create(policy, files);
        AddFile victim = partition(table.log.snapshot(), 8).get(0);
        long limit = bytesReadBy(TableFixture::files) / 3;

        assertThat(bytesReadBy(snapshot -> assertThat(partition(snapshot, 7)).hasSize(files / PARTITIONS)))
                .isBetween(1L, limit);
        assertThat(bytesReadBy(snapshot ->
                        snapshot.newTransaction().remove(victim.remove()).commit("DELETE")))
                .isBetween(1L, limit);
        assertThat(bytesReadBy(snapshot -> snapshot.newTransaction()
                        .replaceWhere(Expressions.parse("p = 7"))
                        .commit("DELETE")))
                .isBetween(1L, limit);
        assertThat(table.checksum(3).orElseThrow().getNumFiles()).isEqualTo(files - files / PARTITIONS - 1);
    }

    @Test
    void aRemoveThatNamesTheWrongPartitionStillFindsItsFile() {
        create("v2", 1000);
        AddFile victim = partition(table.log.snapshot(), 8).get(0);
        table.begin()
                .remove(victim.remove().withPartitionValues(StringMap.of("p", "-40")))
                .commit("DELETE");
        assertThat(((RemoveFile) table.actions(2).get(1)).getPartitionValues()).isEqualTo(victim.getPartitionValues());
        assertThat(table.checksum(2).orElseThrow().getNumFiles()).isEqualTo(999);
    }
}
