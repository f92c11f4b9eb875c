package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeepCloneTest {
    @TempDir
    Path folder;

    private TableFixture source;
    private TableFixture target;

    private void create(String... properties) {
        source = TableFixture.withStoppedClock(folder.resolve("50% off"), properties);
        target = new TableFixture(folder.resolve("back up"));
        source.storeAndAppend("a", "d e/b%");
    }

    private Clone plan() {
        return Clone.planDeep(source.log.snapshot(), target.log);
    }

    private void assertSound() {
        assertThat(LogVerification.includingData(target.log).getProblems()).isEmpty();
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(() -> plan().apply())
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining(reason);
    }

    /** Leaves the copies without a commit, since a stranger's file arrives just before that. */
    private void failBeforeTheCommit() throws IOException {
        DeltaLogListener stranger = new DeltaLogListener() {
            @Override
            public void onProgress(ProgressReport report) {
                if (report.getStep().equals("committing")) {
                    target.store("stray");
                }
            }
        };
        DeltaLog log =
                target.open(new Configuration(false), DeltaLogOptions.defaults().withListener(stranger));
        assertThatThrownBy(Clone.planDeep(source.log.snapshot(), log)::apply).hasMessageContaining("'stray'");
        assertRefused("'stray'");
        Files.delete(target.root.resolve("stray"));
    }

    @Test
    void aSecondRunCommitsTheDifferenceAndAThirdNothing() throws IOException {
        create("delta.enableRowTracking", "true");
        plan().apply();
        Optional<Long> rowId = target.live("a").getBaseRowId();
        String vector = source.deleteRows("a", 2);
        source.remove("d e/b%");
        source.storeAndAppend("c");
        source.begin().setProperty("delta.enableDeletionVectors", "false").commit("SET TBLPROPERTIES");

        Clone second = plan();
        Snapshot copy = second.apply().snapshot();

        assertThat(second.getCopiedFiles().getExamples()).containsExactly("c");
        assertThat(target.paths()).containsExactly("a", "c");
        assertThat(target.stored()).containsExactly("a", "c", "d e/b%", vector);
        assertThat(copy.deletionVectors().deletedRows(target.live("a"))).isEqualTo(RowIndexes.of(0, 1));
        assertThat(target.live("a").getBaseRowId()).isPresent().isEqualTo(rowId);
        assertThat(target.live("c").getBaseRowId()).contains(200L);
        assertThat(copy.getMetadata().getConfiguration()).containsEntry("delta.enableDeletionVectors", "false");
        assertThat(plan().apply().isAlreadyApplied()).isTrue();
        assertThat(target.log.snapshot().getVersion()).isEqualTo(1);
        assertThat(source.logFile("_markers")).doesNotExist();
        assertSound();
    }

    @Test
    void featuresThatTheSourceGainsReachTheCopy() {
        create();
        plan().apply();
        source.begin()
                .setProperty("delta.columnMapping.mode", "name")
                .setProperty("delta.enableRowTracking", "true")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES");

        assertThat(plan().apply().snapshot().getMetadata().schema())
                .isEqualTo(source.log.snapshot().getMetadata().schema());
        assertThat(target.live()).hasSize(2).allMatch(add -> add.getBaseRowId().isPresent());
        assertThat(plan().apply().isAlreadyApplied()).isTrue();
        assertSound();
    }

    @Test
    void correctedStatisticsReachTheCopyWithoutAChangeOfData() {
        create("delta.enableRowTracking", "true");
        plan().apply();
        AddFile before = target.live("d e/b%");
        String stats = "{\"numRecords\":100,\"nullCount\":{\"id\":0}}";
        source.begin().add(source.live("d e/b%").withStats(stats)).commit("COMPUTE STATS");
        source.storeAndAppend("c");

        plan().apply();

        assertThat(target.actions(1)).contains(before.withStats(stats).withDataChange(false));
        assertThat(plan().apply().isAlreadyApplied()).isTrue();
        assertSound();
    }

    @Test
    void filesFromElsewhereGetNamesOfTheirOwnInsideTheTarget() throws IOException {
        create();
        List<String> places = List.of("one/p=1/a", "two/p=1/a", "three/a", "50% off/_delta_log/a");
        for (String place : places) {
            Files.createDirectories(folder.resolve(place).getParent());
            Files.writeString(folder.resolve(place), "no" + places.indexOf(place));
        }
        source.commitRaw(
                Stream.of(folder + "/one/p=1/a", "file:" + folder + "/two/p=1/a", "x/../../three/a", "_delta_log/a")
                        .map(path -> TableFixture.addLine(path, ""))
                        .toArray(String[]::new));

        plan().apply();

        assertThat(target.live().stream().map(add -> TableFixture.text(target.root.resolve(add.decodedPath()))))
                .containsExactlyInAnyOrder("abc", "abc", "no0", "no1", "no2", "no3");
        assertThat(target.stored()).hasSize(6);
        assertThat(plan().apply().isAlreadyApplied()).isTrue();
    }

    @Test
    void aShallowCloneBecomesATableOfItsOwn() throws IOException {
        create();
        source.deleteRows("a", 1);
        DeltaLog shallow = new TableFixture(folder.resolve("shallow")).log;
        Snapshot copy = Clone.planDeep(
                        Clone.plan(source.log.snapshot(), shallow).apply().snapshot(), target.log)
                .apply()
                .snapshot();

        Files.move(source.root, folder.resolve("gone"));

        assertThat(target.live().stream().map(copy.deletionVectors()::deletedRows))
                .containsExactlyInAnyOrder(RowIndexes.of(0), RowIndexes.of());
        assertSound();
    }

    @Test
    void theNextRunReusesWholeLeftoversAndReplacesPartialOnes() throws IOException {
        create();
        source.storeAndAppend("c");
        failBeforeTheCommit();
        source.remove("c");
        Files.writeString(target.root.resolve("d e/b%"), "a");
        target.store(".a." + UUID.randomUUID() + ".tmp");
        FileTime written = Files.getLastModifiedTime(target.root.resolve("a"));

        Clone next = plan();
        next.apply();

        assertThat(next.getCopiedFiles().getCount()).isEqualTo(1);
        assertThat(Files.getLastModifiedTime(target.root.resolve("a"))).isEqualTo(written);
        assertThat(target.root.resolve("d e/b%")).hasContent("abc");
        assertThat(target.stored()).containsExactly("a", "c", "d e/b%");
        assertThat(target.paths()).hasSize(2);
    }

    @Test
    void whatIsNotItsOwnIsLeftAlone() throws IOException {
        create();
        target.store("a");
        assertRefused("no deep clone of this source put there");
        assertThat(target.logFile("")).doesNotExist();
        Files.delete(target.root.resolve("a"));
        plan().apply();

        TableFixture twin = source.copyTo(folder.resolve("twin"));
        assertThatThrownBy(() -> Clone.planDeep(twin.log.snapshot(), target.log))
                .hasMessageContaining("is there already");
        assertThatThrownBy(() -> Clone.planDeep(source.log.snapshot(), source.log))
                .hasMessageContaining("is there already");

        source.storeAndAppend("c");
        Files.writeString(target.root.resolve("c"), "xyz");
        assertRefused("differs from");
        assertThat(target.root.resolve("c")).hasContent("xyz");
        Files.delete(target.root.resolve("c"));

        target.storeAndAppend("mine");
        assertRefused("was changed since");
        Restore.plan(target.log, 0).apply();
        plan().apply();
        assertThat(target.paths()).isEqualTo(source.paths());
    }

    @Test
    void sizesAreCheckedOnBothSides() throws IOException {
        create();
        Files.writeString(source.root.resolve("a"), "ab");
        assertRefused("a has 2 bytes, but the log records 3");
        source.store("a");
        plan().apply();
        Files.delete(target.root.resolve("a"));
        Files.writeString(target.root.resolve("d e/b%"), "a");
        AddFile[] lost = {
            target.live("a").withDataChange(false), target.live("d e/b%").withDataChange(false)
        };

        assertThat(plan().apply().getVersion()).isEqualTo(1);
        assertThat(target.actions(1)).contains(lost);
        assertThat(plan().apply().isAlreadyApplied()).isTrue();
        assertSound();
    }

    @Test
    void aRepairDoesNotGiveUpAFileThatWasCopiedAgainMeanwhile() throws IOException {
        create("delta.enableRowTracking", "true");
        plan().apply();
        Files.delete(target.root.resolve("a"));
        DeltaLogListener backup = new DeltaLogListener() {
            @Override
            public void onProgress(ProgressReport report) {
                if (report.getStep().equals("committing")) {
                    plan().apply();
                }
            }
        };
        Repair repair = Repair.plan(
                target.open(new Configuration(false), DeltaLogOptions.defaults().withListener(backup)));

        assertThatThrownBy(repair::apply)
                .isInstanceOf(MetadataChangedException.class)
                .hasMessageContaining("version 1 (CLONE)");
        assertThat(target.paths()).containsExactly("a", "d%20e/b%25");
        assertSound();
    }

    @Test
    void aLostFileIsNotReportedAsCopiedOnceARepairHasGivenItUp() throws IOException {
        create();
        plan().apply();
        Files.delete(target.root.resolve("a"));
        Clone late = plan();
        Repair.plan(target.log).apply();

        assertThatThrownBy(late::apply).hasMessageContaining("removed 'a'");
        assertThat(target.paths()).containsExactly("d%20e/b%25");
    }

    @Test
    void anAppendOnlyCopyFollowsARewrite() {
        create("delta.appendOnly", "true");
        plan().apply();
        source.store("c");
        source.begin().rewrite(List.of(source.live("a")), List.of(file("c"))).commit("OPTIMIZE");

        assertThat(plan().apply().snapshot().getMetadata().getConfiguration())
                .containsEntry("delta.appendOnly", "true");
        assertThat(target.paths()).isEqualTo(source.paths());
        assertSound();
    }

    @Test
    void itWaitsForAVacuumOfTheTargetAndOfAnOldVersion() throws IOException {
        create();
        plan().apply();
        source.storeAndAppend("c");
        source.remove("c");
        for (TableFixture busy : List.of(source, target)) {
            Path lease = Files.createFile(
                    Files.createDirectories(busy.logFile("_markers")).resolve("lease-vacuum-until-99999999999999-x"));
            assertThatThrownBy(Clone.planDeep(source.log.snapshotAt(2), target.log)::apply)
                    .isInstanceOf(TableBusyException.class);
            Files.delete(lease);
        }
        assertThat(target.stored()).doesNotContain("c");
    }

    @Test
    void storedMarkersStayReadable() throws IOException {
        create();
        target.writeRaw(
                0,
                source.log.snapshot().getProtocol(),
                Metadata.builder()
                        .id("copy")
                        .schemaString(TableFixture.SCHEMA.toJson())
                        .build(),
                file("old"));
        target.store("a");
        Files.writeString(target.root.resolve("a"), "x");
        String identity = source.log.snapshot().getMetadata().getId() + "\nfile:" + folder + "/50%25%20off";
        String prefix = "_markers/copy-" + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8));
        Files.createDirectories(target.logFile("_markers"));
        target.write(prefix + "-made-404a7190cf46caa0", "");
        target.write(prefix + "-claim-1", "34 a\n");

        plan().apply();

        assertThat(target.paths()).isEqualTo(source.paths());
        assertThat(target.root.resolve("a")).hasContent("abc");
    }
}
