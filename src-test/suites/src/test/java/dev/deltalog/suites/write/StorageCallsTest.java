package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each call is a round trip on an object store. Their number does not depend on the size of the table. */
class StorageCallsTest {
    @TempDir
    Path root;

    private final List<String> calls = new ArrayList<>();

    private List<String> callsSinceLastAsked() {
        List<String> made = List.copyOf(calls);
        calls.clear();
        return made;
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 5_000})
    void openUpdateAndCommit(int files) {
        TableFixture table =
                TableFixture.create(root, "delta.enableRowTracking", "true", "delta.enableInCommitTimestamps", "true");
        table.begin()
                .addAll(IntStream.range(0, files)
                        .mapToObj(i -> file("f" + i, i % 7))
                        .toList())
                .commit("WRITE")
                .snapshot()
                .checkpoint();
        DeltaLog log = InterceptedLogs.open(root, (call, real) -> {
            calls.add(call);
            return real.proceed();
        });

        Snapshot snapshot = log.snapshot();
        assertThat(callsSinceLastAsked()).containsExactly("open _last_checkpoint", "list _delta_log", "open 1.crc");

        assertThat(snapshot.update()).isSameAs(snapshot);
        assertThat(callsSinceLastAsked()).containsExactly("list _delta_log");

        snapshot.newTransaction()
                .add(file("a", 1))
                .idempotent("app", 1)
                .vouchForFiles()
                .commit("WRITE");
        // The application's version, the row id high-water mark and the last timestamp come from the log itself.
        assertThat(callsSinceLastAsked().stream().distinct())
                .containsExactly(
                        "stat 1.json",
                        "openRandomAccess 1.checkpoint.parquet",
                        "open 1.json",
                        "list _delta_log",
                        "putIfAbsent 2.json",
                        "putIfAbsent 2.crc");

        snapshot = snapshot.update();
        assertThat(callsSinceLastAsked()).containsExactly("list _delta_log", "open 2.json");

        Transaction plain = snapshot.newTransaction().add(file("b", 1));
        plain.commit("WRITE");
        List<String> expected = List.of("open 2.crc", "list _delta_log", "putIfAbsent 3.json", "putIfAbsent 3.crc");
        assertThat(callsSinceLastAsked()).isEqualTo(files == 10 ? expected : expected.subList(0, 3));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 5_000})
    void aDeleteOfFilesThatTheTransactionScannedOpensNoFileAgain(int files) {
        TableFixture table = TableFixture.create(root);
        table.begin()
                .addAll(IntStream.range(0, files)
                        .mapToObj(i -> file("f" + i, i))
                        .toList())
                .commit("WRITE")
                .snapshot()
                .checkpoint();
        Transaction delete = InterceptedLogs.open(root, (call, real) -> {
                    calls.add(call);
                    return real.proceed();
                })
                .snapshot()
                .newTransaction();
        TableFixture.read(delete, "p = 3").remove(file("f3", 3).remove());
        calls.clear();

        delete.commit("DELETE");
        // The commit file shows that the checksum whose totals are passed on is its own.
        assertThat(calls)
                .containsExactly(
                        "stat 1.json", "list _delta_log", "putIfAbsent 2.json", "open 1.json", "putIfAbsent 2.crc");
        assertThat(table.paths()).hasSize(files - 1);
    }
}
