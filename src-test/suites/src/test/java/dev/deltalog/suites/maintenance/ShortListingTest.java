package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.suites.support.Logs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every job that cannot be undone, on a store whose listings of the log stop short. */
class ShortListingTest {
    private TableFixture table;

    static Stream<Named<Consumer<DeltaLog>>> jobs() {
        return Stream.of(
                Named.of(
                        "vacuum",
                        log -> Vacuum.plan(log, VacuumOptions.defaults().withCommits(false))
                                .apply()),
                Named.of("clean-up", log -> log.planCleanup().apply()),
                Named.of("checkpoint", log -> log.snapshot().checkpoint()),
                Named.of("compaction", log -> log.writeCompaction(2, 3)));
    }

    @BeforeEach
    void writeOldVersions(@TempDir Path root) throws IOException {
        table = TableFixture.create(root);
        for (int version = 1; version <= 6; version++) {
            Files.setLastModifiedTime(
                    Files.writeString(root.resolve("f" + version), "data"), FileTime.fromMillis(1000));
            table.append("f" + version, 1);
        }
        table.log.snapshotAt(2).checkpoint();
        table.age(Duration.ofDays(40));
    }

    /** The names that are kept of a long log on local disk may lack a commit, and still go on to the hint. */
    @Test
    void aLongLogOnDiskIsAskedForItsNextCommitByName() throws IOException {
        for (int i = 0; i < 3000; i++) {
            Files.createFile(table.logFile("." + i));
        }
        assumeTrue(Set.of("ext4", "xfs", "overlay", "tmpfs")
                .contains(Files.getFileStore(table.root).type()));
        assertThat(cutShort(6, 1).snapshot().getVersion()).isEqualTo(6);
    }

    /** The first {@code count} listings of the log end before a version. */
    private DeltaLog cutShort(long version, int count) {
        AtomicInteger left = new AtomicInteger(count);
        return InterceptedLogs.open(
                table.root,
                (call, real) -> call.equals("list _delta_log") && left.getAndDecrement() > 0
                        ? ((List<?>) real.proceed())
                                .stream()
                                        .filter(file ->
                                                ((StoredFile) file).name().compareTo(FileNames.listingPrefix(version))
                                                        < 0)
                                        .toList()
                        : real.proceed());
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void listingsThatAlwaysStopShortStopTheJob(Consumer<DeltaLog> job) {
        List<Path> before = Logs.filesBelow(table.root);

        assertThatThrownBy(() -> job.accept(cutShort(4, Integer.MAX_VALUE)))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("the listing ends before commit 6");
        assertThat(Logs.filesBelow(table.root)).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void aHintBeyondTheLogStopsTheJob(Consumer<DeltaLog> job) throws IOException {
        Files.writeString(table.root.resolve("_delta_log/_last_checkpoint"), "{\"version\":10,\"size\":1}");
        List<Path> before = Logs.filesBelow(table.root);

        assertThatThrownBy(() -> job.accept(table.log))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContainingAll("names version 10", "repair --force");
        assertThat(Logs.filesBelow(table.root)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 4, 6})
    void aReaderListsAgainAfterAShortListing(long cut) throws IOException {
        Files.delete(table.root.resolve("_delta_log/_last_checkpoint"));

        assertThat(cutShort(cut, 1).snapshot().getVersion()).isEqualTo(6);
    }

    @Test
    void aRepairDoesNotGiveUpAFileThatIsListed() {
        DeltaLog log = InterceptedLogs.open(table.root, (call, real) -> switch (call) {
            case "stat f3" -> Optional.empty();
            case "exists f3" -> false;
            default -> real.proceed();
        });

        assertThatThrownBy(() -> Repair.plan(log).apply())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("f3")
                .hasMessageContaining("lists it");
        assertThat(table.paths()).contains("f3");
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void aChecksumThatIsListedButNotFoundIsNotPassedOver(Consumer<DeltaLog> job) {
        DeltaLog log = InterceptedLogs.open(table.root, (call, real) -> {
            if (call.startsWith("open") && call.endsWith("3.crc")) {
                throw new FileNotFoundException(call);
            }
            return real.proceed();
        });

        assertThatThrownBy(() -> job.accept(log))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("lists it");
        assertThatThrownBy(() -> TableFixture.paths(log.snapshot())).isInstanceOf(StorageException.class);
    }

    @Test
    void anEmptyListingOfACleanedLogIsNotTakenForNoTable() {
        table.log.planCleanup().apply();

        assertThatThrownBy(() -> cutShort(0, Integer.MAX_VALUE)
                        .createTable(TableFixture.metadata())
                        .commit("CREATE TABLE"))
                .isInstanceOf(StorageException.class);
        assertThat(table.commitFile(0)).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"delta.logRetentionDuration, interval 90 days", "delta.enableExpiredLogCleanup, false"})
    void aCleanUpThatIsAppliedLateObeysTheNewestVersion(String key, String value) {
        LogCleanup cleanup = table.log.planCleanup();
        table.begin().setProperty(key, value).commit("SET TBLPROPERTIES");

        assertThatThrownBy(cleanup::apply).isInstanceOf(MetadataChangedException.class);
        assertThat(table.commitFile(0)).exists();
    }
}
