package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SymlinkManifestsTest {
    private static final String ON = "delta.compatibility.symlinkFormatManifest.enabled";

    @TempDir
    Path root;

    /** Local disk that runs a step just before the next manifest is written. */
    public static final class Interfering extends RawLocalFileSystem {
        static final AtomicReference<Runnable> BEFORE_MANIFEST = new AtomicReference<>(() -> {});

        @Override
        public FSDataOutputStream create(org.apache.hadoop.fs.Path file, boolean overwrite) throws IOException {
            if (file.getName().startsWith(".manifest.")) {
                BEFORE_MANIFEST.getAndSet(() -> {}).run();
            }
            return super.create(file, overwrite);
        }
    }

    private Transaction interferedWith(Runnable step) {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.file.impl", Interfering.class.getName());
        Interfering.BEFORE_MANIFEST.set(step);
        return DeltaLog.forTable(configuration, root.toString()).snapshot().newTransaction();
    }

    private static void fail() {
        throw new IllegalStateException("the disk is full");
    }

    private Path folder() {
        return root.resolve("_symlink_format_manifest");
    }

    /** Each line of each manifest, as the directory and the file's name. */
    private List<String> listed() throws IOException {
        try (Stream<Path> files = Files.walk(folder())) {
            return files.filter(file -> file.endsWith("manifest"))
                    .flatMap(file -> TableFixture.text(file)
                            .lines()
                            .map(line -> folder().relativize(file.getParent()) + " "
                                    + line.replace("file:" + root + "/", "")))
                    .sorted()
                    .toList();
        }
    }

    private List<String> markers() {
        return Stream.of(folder().resolve("_deltalog").toFile().list()).toList();
    }

    @Test
    void turningThePropertyOnWritesAllAndACommitOnlyWhatItChanged() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.append("b%20c", 2);
        assertThat(folder()).doesNotExist();

        table.begin().setProperty(ON, "true").commit("SET TBLPROPERTIES");
        assertThat(listed()).containsExactly("p=1 a", "p=2 b c");

        Files.writeString(folder().resolve("p=2/manifest"), "untouched\n");
        table.begin()
                .remove(table.live("a").remove(1))
                .add(TableFixture.file("d", 3))
                .commit("WRITE");
        assertThat(listed()).containsExactly("p=2 untouched", "p=3 d");
        assertThat(folder().resolve("p=1")).doesNotExist();
        assertThat(markers()).hasSize(1);
    }

    @Test
    void aTableWithoutPartitionsHasOneManifestEvenWhenItIsEmpty() throws IOException {
        TableFixture table = new TableFixture(root);
        table.log
                .createTable(TableFixture.metadata(ON, "true").withPartitionColumns(List.of()))
                .commit("CREATE TABLE");
        assertThat(folder().resolve("manifest")).isEmptyFile();
        table.begin()
                .add(TableFixture.file("a", 1).withPartitionValues(StringMap.of()))
                .commit("WRITE");
        assertThat(listed()).containsExactly(" a");
        table.begin().remove(table.live("a").remove(1)).commit("DELETE");
        assertThat(folder().resolve("manifest")).isEmptyFile();
    }

    @Test
    void restoresClonesAndRepairsKeepThem(@TempDir Path clone) throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        Files.write(root.resolve("a"), new byte[100]);
        table.append("a", 1);
        table.begin()
                .remove(table.live("a").remove(System.currentTimeMillis()))
                .add(TableFixture.file("b", 2))
                .commit("WRITE");
        Restore.plan(table.log, 1).apply();
        assertThat(listed()).containsExactly("p=1 a");

        Clone.plan(table.log.snapshot(), new TableFixture(clone).log).apply();
        assertThat(clone.resolve("_symlink_format_manifest/p=1/manifest")).hasContent("file:" + root + "/a");

        table.append("lost", 3);
        Repair.planForced(table.log).apply();
        assertThat(listed()).containsExactly("p=1 a");
    }

    @Test
    void aFailureShowsInTheResultAndTheNextCommitMendsIt() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        CommitResult result = interferedWith(SymlinkManifestsTest::fail)
                .add(TableFixture.file("a", 1))
                .commit("WRITE");
        assertThat(result.getManifestFailure().orElseThrow()).hasMessageContaining("the disk is full");
        assertThat(LogVerification.of(table.log).getProblems())
                .extracting(LogProblem::getKind, LogProblem::getFileName)
                .containsExactly(org.assertj.core.api.Assertions.tuple(
                        LogProblemKind.STALE_MANIFEST, "_symlink_format_manifest/p=1/manifest"));

        table.append("b", 2);
        assertThat(listed()).containsExactly("p=1 a", "p=2 b");
        assertThat(LogVerification.of(table.log).isSound()).isTrue();

        DeltaLogOptions later =
                DeltaLogOptions.defaults().withClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(1)));
        DeltaLog.forTable(new Configuration(false), table.log.getTableRoot(), later)
                .snapshot()
                .newTransaction()
                .add(TableFixture.file("c", 2))
                .commit("WRITE");
        assertThat(markers()).hasSize(1);
    }

    @Test
    void workThatIsAlreadyAppliedMendsThemToo() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        interferedWith(SymlinkManifestsTest::fail)
                .idempotent("job", 1)
                .add(TableFixture.file("a", 1))
                .commit("WRITE");
        assertThat(table.begin().idempotent("job", 1).commit("WRITE").isAlreadyApplied())
                .isTrue();
        assertThat(listed()).containsExactly("p=1 a");
    }

    @Test
    void theNextCommitFollowsAWriterThatWroteNoManifestAndMisplacedARemove() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        table.append("a", 1);
        table.writeRaw(2, TableFixture.file("a", 7).remove(1), TableFixture.file("b", 2));
        table.append("c", 3);
        assertThat(listed()).containsExactly("p=2 b", "p=3 c");
    }

    @Test
    void aSlowWriterDoesNotLeaveItsOlderManifest() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        CommitResult slow = interferedWith(() -> table.append("b", 1))
                .add(TableFixture.file("a", 1))
                .commit("WRITE");
        assertThat(slow.getManifestFailure()).isEmpty();
        assertThat(listed()).containsExactly("p=1 a", "p=1 b");
    }

    @Test
    void aSlowWriterThatDiesAfterItsOlderManifestIsMendedByTheNextCommit() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        interferedWith(() -> {
                    table.append("b", 1);
                    fail();
                })
                .add(TableFixture.file("a", 1))
                .commit("WRITE");
        Files.writeString(folder().resolve("p=1/manifest"), "file:" + root + "/a\n");

        table.append("c", 2);
        assertThat(listed()).containsExactly("p=1 a", "p=1 b", "p=2 c");
    }

    @Test
    void repairMendsWrongMissingAndSurplusManifests() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        for (int partition = 1; partition <= 2; partition++) {
            Files.write(root.resolve("f" + partition), new byte[100]);
            table.append("f" + partition, partition);
        }
        Files.move(folder().resolve("p=1"), folder().resolve("p=9"));
        Files.writeString(folder().resolve("p=2/manifest"), "");

        Repair repair = Repair.plan(table.log);
        assertThat(repair.getMendableProblems()).hasSize(3);
        assertThat(repair.apply()).isEmpty();
        assertThat(listed()).containsExactly("p=1 f1", "p=2 f2");
    }

    @Test
    void aCopiedTableGetsManifestsOfItsOwn(@TempDir Path copy) throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        table.append("a", 1);
        table.copyTo(copy.resolve("t")).append("b", 2);
        assertThat(copy.resolve("t/_symlink_format_manifest/p=1/manifest")).hasContent("file:" + copy + "/t/a");
    }

    @Test
    void aLineBreakInAPathNeverBecomesALine() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        table.writeRaw(1, TableFixture.file("a%0Ab", 1));
        assertThat(table.begin()
                        .add(TableFixture.file("c", 1))
                        .commit("WRITE")
                        .getManifestFailure()
                        .orElseThrow())
                .hasMessageContaining("line break");
        assertThat(listed()).isEmpty();
        assertThat(Repair.plan(table.log).getUnresolvedProblems())
                .extracting(LogProblem::getKind)
                .contains(LogProblemKind.STALE_MANIFEST);
    }

    @Test
    void theStoredNamesOfMarkersKeepTheirMeaning() throws IOException {
        TableFixture table = TableFixture.create(root, ON, "true");
        table.append("a", 1);
        table.append("b", 2);
        String written = markers().get(0);
        assertThat(written).matches("\\p{XDigit}+-2\\.written");
        Files.createFile(folder().resolve("_deltalog").resolve(written.replace("-2.written", "-1-0.writing")));
        Files.delete(folder().resolve("p=1/manifest"));
        Files.delete(folder().resolve("p=2/manifest"));

        table.append("c", 3);
        assertThat(listed()).containsExactly("p=2 b", "p=3 c");
    }
}
