package dev.deltalog.suites.maintenance;

import static dev.deltalog.suites.maintenance.VacuumTest.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.Vacuum;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Vacuums run on one thread, while another writes to the table and moves its clock. */
class VacuumPropertiesTest {
    private static final Duration RETENTION = Duration.ofDays(7);
    private static final int STEPS = 60;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void noRetainedVersionEverLosesAFile(long seed) throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder, "delta.checkpointInterval", "7");
        Writer writer = new Writer(table, new Random(seed));
        CompletableFuture<Void> writing = CompletableFuture.runAsync(writer::run, task -> new Thread(task).start());
        Random random = new Random(-seed);
        List<Vacuum> plans = new ArrayList<>();
        long deleted = 0;
        try {
            while (!writing.isDone()) {
                plans.add(Vacuum.plan(
                        table.log, FULL.withLite(random.nextInt(3) == 0).withCommits(random.nextBoolean())));
                if (plans.size() < 3) {
                    continue;
                }
                Vacuum perhapsLate = plans.remove(random.nextInt(3));
                try {
                    deleted += perhapsLate.apply().getDeletedFiles().getCount();
                    writer.vacuums.incrementAndGet();
                } catch (TableBusyException e) {
                    // The writer restored, or moved the clock past the lease.
                    assertThat(e).hasMessageMatching(".*(A restore|stalled).*");
                }
            }
        } finally {
            writer.vacuums.set(STEPS);
            writing.join();
        }
        writer.checkRetainedVersions();
        assertThat(deleted).as("files deleted beside the writer").isPositive();

        table.passDays(8);
        table.vacuum(FULL);
        assertThat(table.stored()).hasSameElementsAs(writer.filesOf(table.log.snapshot()));
    }

    /** Keeps its own record of when each version was replaced, and of the files that it needs. */
    private static final class Writer {
        final AtomicInteger vacuums = new AtomicInteger();
        private final TableFixture table;
        private final Random random;
        private final List<Replaced> history = new ArrayList<>();

        private record Replaced(Instant time, Snapshot version, List<String> files) {}

        Writer(TableFixture table, Random random) {
            this.table = table;
            this.random = random;
        }

        void run() {
            for (int step = 0; step < STEPS; step++) {
                // On a busy machine the writer could otherwise finish before the first vacuum.
                while (vacuums.get() < step / 6) {
                    LockSupport.parkNanos(1_000_000);
                }
                Snapshot before = table.log.snapshot();
                table.pass(Duration.ofHours(random.nextInt(24)));
                try {
                    if (change(step, table.live(before))) {
                        history.add(new Replaced(table.clock().instant(), before, filesOf(before)));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                checkRetainedVersions();
            }
        }

        private boolean change(int step, List<AddFile> live) throws IOException {
            String name = (step % 3 == 0 ? "" : "k=" + step % 5 + " %3A/") + "f" + step;
            String some =
                    live.isEmpty() ? "" : live.get(random.nextInt(live.size())).decodedPath();
            switch (live.size() < 2 ? 0 : random.nextInt(6)) {
                case 0, 1 -> {
                    store(name);
                    // The file waits for its commit, as that of a long job does.
                    table.pass(Duration.ofHours(random.nextInt(48)));
                    table.begin().add(TableFixture.file(LogPaths.encode(name))).commit("WRITE");
                }
                case 2 -> table.remove(some);
                case 3 -> table.deleteRows(some, step + 1);
                case 4 -> {
                    return restore();
                }
                default -> {
                    store(name);
                    return false;
                }
            }
            return true;
        }

        private void store(String name) {
            try {
                table.store(name);
            } catch (UncheckedIOException e) {
                // A vacuum took the directory while it was still empty.
                store(name);
            }
        }

        private boolean restore() {
            List<Replaced> retained = retained();
            if (retained.isEmpty()) {
                return false;
            }
            try {
                return Restore.plan(
                                table.log,
                                retained.get(random.nextInt(retained.size()))
                                        .version()
                                        .getVersion())
                        .apply()
                        .isPresent();
            } catch (ConcurrentCommitException | InvalidCommitException | TableBusyException e) {
                return false;
            }
        }

        private List<Replaced> retained() {
            Instant cutOff = table.clock().instant().minus(RETENTION);
            return history.stream().filter(old -> old.time().isAfter(cutOff)).toList();
        }

        void checkRetainedVersions() {
            assertThat(Stream.concat(
                            retained().stream().flatMap(old -> old.files().stream()),
                            filesOf(table.log.snapshot()).stream()))
                    .allMatch(file -> Files.exists(table.root.resolve(file)));
        }

        List<String> filesOf(Snapshot version) {
            List<String> files = new ArrayList<>();
            for (AddFile file : table.live(version)) {
                files.add(file.decodedPath());
                file.getDeletionVector()
                        .flatMap(vector -> Descriptors.location(table.log.getTableRoot(), vector))
                        .ifPresent(location -> files.add(location.getName()));
            }
            return files;
        }
    }
}
