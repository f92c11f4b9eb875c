package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.addLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a vacuum deletes and keeps on a sound table. */
class VacuumTest {
    static final VacuumOptions FULL = VacuumOptions.defaults();
    static final VacuumOptions LITE = FULL.withLite(true);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void belowAFormerPartitionDirectoryOnlyRemovedFilesGo(boolean lite) throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.storeAndAppend("_grp=1/live", "_grp=1/old", "a/.k=2/b/old", "_grp=1/recent");
        table.store("_grp=1/stray", "_backup=2024/mine");
        table.remove("_grp=1/old", "a/.k=2/b/old");
        table.passDays(8);
        table.remove("_grp=1/recent");
        table.log.snapshot().checkpoint();

        assertThat(Vacuum.plan(table.log).getSparedFiles().getExamples())
                .containsExactly("_backup=2024/mine", "_grp=1/stray");
        table.vacuum(FULL.withLite(lite));

        assertThat(table.stored()).containsExactly("_backup=2024/mine", "_grp=1/live", "_grp=1/recent", "_grp=1/stray");
    }

    @Test
    void deletesWhatNoRetainedVersionNeeds() throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder.resolve("a b%41"));
        table.storeAndAppend("live", "k=a b%3A+:/live", "k=a b%3A+:/expired", "recent");
        table.store("stray.txt", "_hidden/x", ".hidden", "k=1/_SUCCESS", "_change_data/old", "_delta_index/old");
        table.remove("k=a b%3A+:/expired");
        table.passDays(8);
        table.remove("recent");
        table.store("in flight");
        List<String> before = table.stored();

        Vacuum vacuum = Vacuum.plan(table.log);

        List<String> garbage = List.of("_change_data/old", "_delta_index/old", "k=a b%3A+:/expired", "stray.txt");
        assertThat(vacuum.getFiles())
                .isEqualTo(FileSummary.builder()
                        .count(4)
                        .sizeInBytes(12)
                        .examples(garbage)
                        .build());
        assertThat(vacuum.files()
                        .map(path -> table.root
                                .relativize(Path.of(path.toUri().getPath()))
                                .toString()))
                .hasSameElementsAs(garbage);
        assertThat(vacuum.getWarnings()).isEmpty();
        assertThat(table.stored()).isEqualTo(before);
        assertThat(table.log.snapshot().getVersion()).isEqualTo(3);

        assertThat(vacuum.apply().getDeletedFiles()).isEqualTo(vacuum.getFiles());
        assertThat(table.stored())
                .containsExactly(
                        ".hidden", "_hidden/x", "in flight", "k=1/_SUCCESS", "k=a b%3A+:/live", "live", "recent");
        assertThat(table.lastCommits(2))
                .containsExactly(
                        "VACUUM START {retentionCheckEnabled:true,defaultRetentionMillis:604800000} {numFilesToDelete:4,sizeOfDataToDelete:12}",
                        "VACUUM END {status:COMPLETED} {numDeletedFiles:4,numVacuumedDirectories:5}");

        Vacuum second = Vacuum.plan(table.log, FULL.withCommits(false));
        assertThat(second.getEmptyDirectories()).containsExactly("_change_data", "_delta_index");
        assertThat(second.apply().getDeletedDirectories()).isEqualTo(2);
        assertThat(table.log.snapshot().getVersion()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVectorStaysWhileAnAddOrATombstoneNamesIt(boolean lite) throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.storeAndAppend("a");
        String expired = table.deleteRows("a", 1);
        String replaced = table.deleteRows("a", 2);
        table.store("by path.bin");
        table.commitRaw(addLine(
                "b",
                ",'deletionVector':{'storageType':'p','pathOrInlineDv':'" + folder.toUri()
                        + "by%20path.bin','offset':1,'sizeInBytes':1,'cardinality':1}"));
        table.passDays(8);
        String live = table.deleteRows("a", 3);

        assertThat(table.vacuum(FULL.withLite(lite))).containsExactly(expired);
        assertThat(table.stored()).containsExactlyInAnyOrder("a", "by path.bin", replaced, live);
    }

    @Test
    void partitionDirectoriesAreVisibleAndIcebergsMetadataIsNot() throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.commitRaw(ActionJson.write(table.log
                .snapshot()
                .getMetadata()
                .withSchemaString(StructType.of()
                        .add("id", PrimitiveType.LONG)
                        .add("_p", PrimitiveType.LONG)
                        .toJson())
                .withPartitionColumns(List.of("_p"))
                .withConfiguration(table.log
                        .snapshot()
                        .getMetadata()
                        .getConfiguration()
                        .with("delta.universalFormat.enabledFormats", "hudi, iceberg"))));
        table.store("_p=1/x", "_q=1/x", "metadata/v1.json");
        table.passDays(8);

        assertThat(Vacuum.plan(table.log).getFiles().getExamples()).containsExactly("_p=1/x");
    }

    @Test
    void aShortRetentionMustBeForced() {
        TableFixture table = TableFixture.withStoppedClock(folder.resolve("week"));
        TableFixture hourly = TableFixture.withStoppedClock(
                folder.resolve("hour"), "delta.deletedFileRetentionDuration", "interval 1 hour");
        VacuumOptions twoDays = FULL.withRetention(Duration.ofDays(2));
        table.storeAndAppend("a");
        table.remove("a");
        table.passDays(3);

        assertThatThrownBy(() -> table.vacuum(twoDays))
                .hasMessageContainingAll("2 days is below the table's 7 days", "--force");
        assertThatThrownBy(() -> hourly.vacuum(FULL)).hasMessageContaining("1 hour is below a day");
        assertThatThrownBy(() -> FULL.withRetention(Duration.ofHours(-1))).hasMessageContaining("negative");
        assertThat(table.vacuum(FULL.withRetention(Duration.ofSeconds(Long.MAX_VALUE))))
                .isEmpty();
        assertThat(table.vacuum(twoDays.withForce(true))).containsExactly("a");
        assertThat(table.lastCommits(2).get(0))
                .contains("retentionCheckEnabled:false", "specifiedRetentionMillis:172800000");
    }

    @Test
    void aLongerRetentionKeepsWhatTheCheckpointHasForgotten() throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.storeAndAppend("a", "b");
        table.remove("a");
        table.passDays(10);
        table.remove("b");
        table.passDays(10);
        table.storeAndAppend("c");
        table.log.snapshot().checkpoint();
        VacuumOptions fortnight = FULL.withRetention(Duration.ofDays(14));

        assertThat(Vacuum.plan(table.log, fortnight).getFiles().getExamples()).containsExactly("a");
        table.begin()
                .setProperty("delta.deletedFileRetentionDuration", "interval 14 days")
                .commit("SET TBLPROPERTIES");
        assertThat(Vacuum.plan(table.log).getFiles().getExamples()).containsExactly("a");

        for (int version = 0; version < 4; version++) {
            Files.delete(table.logFile(version, "json"));
        }
        assertThatThrownBy(() -> table.vacuum(FULL.withRetention(Duration.ofDays(15))))
                .hasMessageContaining("does not reach back");
    }

    @Test
    void aRetainedCommitKeepsItsFilesThoughTheirTimesHaveExpired() throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.storeAndAppend("unstamped", "slow", "dated back");
        table.store("_change_data/c");
        table.passDays(8);
        String remove = "{'remove':{'dataChange':true,'path':";
        table.commitRaw(
                remove + "'unstamped'}}",
                remove + "'slow','deletionTimestamp':" + (table.millis() - 7_200_000) + "}}",
                remove + "'dated%20back','deletionTimestamp':1}}",
                "{'cdc':{'path':'_change_data/c','partitionValues':{},'size':3,'dataChange':false}}");
        table.pass(Duration.ofDays(7).minusHours(1));

        assertThat(table.vacuum(FULL)).isEmpty();
        table.passDays(1);
        assertThat(table.vacuum(LITE)).containsExactly("_change_data/c", "dated back", "slow", "unstamped");
    }

    @Test
    void aLiteVacuumGoesOnFromTheMarkOfAnyVacuum() throws IOException {
        TableFixture table = TableFixture.withStoppedClock(folder);
        Path mark = folder.resolve("_delta_log/_last_vacuum_info");
        table.storeAndAppend("p/q/a", "p/b", "back");
        table.store("stray");
        table.remove("p/q/a", "back");
        table.begin().add(TableFixture.file("back")).commit("WRITE");
        assertThat(Vacuum.plan(table.log, LITE).getFiles().getCount()).isZero();
        table.passDays(8);

        assertThat(table.vacuum(LITE)).containsExactly("p/q/a");
        assertThat(mark).hasContent("{\"latestCommitVersionOutsideOfRetentionWindow\":3}");

        table.remove("p/b");
        table.log.snapshot().checkpoint();
        for (int version = 0; version < 5; version++) {
            Files.delete(table.logFile(version, "json"));
        }
        table.passDays(8);
        assertThatThrownBy(() -> table.vacuum(LITE)).hasMessageContaining("starts at version 5. Apply a full vacuum");
        assertThat(table.vacuum(FULL)).containsExactly("p/b", "stray");
        table.remove("back");
        table.passDays(8);
        assertThat(table.vacuum(LITE)).containsExactly("back");

        Files.writeString(mark, "{\"latestCommitVersionOutsideOfRet");
        assertThatThrownBy(() -> table.vacuum(LITE)).hasMessageContaining("Apply a full vacuum");
    }

    @Test
    void theListenerHearsOfEachStep() {
        TableFixture table = TableFixture.withStoppedClock(folder);
        table.store("stray");
        table.passDays(8);
        Set<String> heard = new LinkedHashSet<>();
        DeltaLog log =
                table.open(new Configuration(false), DeltaLogOptions.defaults().withListener(new DeltaLogListener() {
                    @Override
                    public void onProgress(ProgressReport report) {
                        heard.add(report.getStep());
                    }

                    @Override
                    public void onMaintenance(MaintenanceReport report) {
                        heard.add(report.getOperation() + " " + report.isApplied() + " " + report.getSizeInBytes());
                    }
                }));

        Vacuum.plan(log).apply();

        assertThat(heard)
                .containsExactly(
                        "reading the log",
                        "looking for files",
                        "VACUUM false 3",
                        "checking the plan",
                        "deleting",
                        "VACUUM true 3");
    }

    @Test
    void deletesTheTemporaryFilesOfKilledUploadsOnceTheyAreOld(@TempDir Path folder) throws IOException {
        TableFixture own = TableFixture.withStoppedClock(folder);
        String end = ".0b0e5a9e-3c1d-4f6a-8f57-2d1c3b4a5e6f.tmp";
        List<String> kept = List.of(
                ".notes.tmp",
                "._SUCCESS" + end,
                "_mine/.a" + end,
                ".folder" + end + "/a",
                "inner/.a" + end,
                "inner/_delta_log/x",
                "_delta_log/.a" + end);
        own.store(kept.toArray(String[]::new));
        own.store(".a.parquet" + end, "p=1/.b.parquet" + end);
        own.storeAndAppend(".live" + end);
        own.passDays(8);
        own.store(".young" + end);

        assertThat(own.vacuum(VacuumOptions.defaults())).containsExactly(".a.parquet" + end, "p=1/.b.parquet" + end);
        assertThat(kept).allMatch(path -> Files.exists(folder.resolve(path)));
    }
}
