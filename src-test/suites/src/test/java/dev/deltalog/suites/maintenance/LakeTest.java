package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.FailureKind;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.LakeMaintenance;
import dev.deltalog.runtime.maintenance.Maintenance;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.StorageUse;
import dev.deltalog.runtime.maintenance.TableFailure;
import dev.deltalog.runtime.maintenance.Tables;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeTest {
    @TempDir
    Path folder;

    private TableFixture source;

    @BeforeEach
    void writeTwoFiles() {
        source = TableFixture.withStoppedClock(folder.resolve("lake/50% source"));
        source.storeAndAppend("a", "p/b");
    }

    private Tables tables() {
        return Tables.below(
                new Configuration(false),
                folder.resolve("lake").toString(),
                DeltaLogOptions.defaults().withClock(source.clock()));
    }

    private Map<String, MaintenanceResult> maintain(boolean applies) {
        LakeMaintenance plan = LakeMaintenance.plan(tables(), 2);
        return (applies ? plan.apply() : plan.preview())
                .stream()
                        .collect(Collectors.toMap(
                                result -> result.getLocation().replaceFirst(".*[/ ]", ""), result -> result));
    }

    private static Optional<FailureKind> kindOf(MaintenanceResult result) {
        return result.getFailure().map(TableFailure::getKind);
    }

    /** Its source no longer needs the files. Returns its first commit. */
    private Path unmarkedClone() {
        Path root = folder.resolve("lake/z/clone");
        Clone.plan(source.log.snapshot(), DeltaLog.forTable(root)).applyWithoutMarker();
        source.remove("a", "p/b");
        source.store("stray");
        source.passDays(8);
        return root.resolve("_delta_log/00000000000000000000.json");
    }

    @Test
    void findsNestedTablesButNoneInHiddenDirectoriesOrBehindLinks() throws IOException {
        for (String name :
                List.of("_scratch/x", "y=1/t", "50% source/inner", "50% source/_hidden", ".Trash/t", "../outside")) {
            Files.createDirectories(folder.resolve("lake/" + name + "/_delta_log"));
        }
        Files.createSymbolicLink(folder.resolve("lake/link"), folder.resolve("outside"));

        assertThat(tables().getLogs().keySet())
                .map(key -> key.replaceFirst(".*/lake/", ""))
                .containsExactly("50% source", "50% source/inner", "_scratch/x", "y=1/t");
        assertThatThrownBy(() -> Tables.below(new Configuration(false), folder + "/typo"))
                .isInstanceOf(TableNotFoundException.class);
    }

    @Test
    void doesWhatIsDueAndThenNothing() throws IOException {
        source.remove("a");
        for (int i = 0; i < 10; i++) {
            source.commitRaw("{\"commitInfo\":{}}");
        }
        long version = source.log.snapshot().getVersion();
        source.passDays(8);

        assertThat(Maintenance.plan(source.log).preview().getVacuumedFiles())
                .map(FileSummary::getExamples)
                .contains(List.of("a"));
        assertThat(source.stored()).contains("a");
        assertThat(Maintenance.plan(source.log).apply().getCheckpointVersion()).contains(version);
        assertThat(source.stored()).containsExactly("p/b");

        Files.createDirectory(source.root.resolve("empty"));
        List<String> log = source.logNames();
        assertThat(Maintenance.plan(source.log).apply().getVacuumedFiles()).isEmpty();
        assertThat(source.logNames()).isEqualTo(log);
    }

    @Test
    void aBrokenRuleDoesNotStopTheCleanUpThatEndsIt() throws IOException {
        source.begin().setProperty("delta.enableExpiredLogCleanup", "true").commit("SET TBLPROPERTIES");
        source.deleteRows("a", 1);
        source.commitRaw(ActionJson.write(source.live("a").withDeletionVector(Optional.empty())));
        source.commitRaw(ActionJson.write(source.live().stream()
                .filter(file -> file.getDeletionVector().isPresent())
                .findFirst()
                .orElseThrow()
                .remove(source.millis())));
        source.log.snapshot().checkpoint();
        source.age(Duration.between(source.clock().instant(), Instant.now()));
        source.passDays(60);
        assertThat(LogVerification.of(source.log).getProblems())
                .map(LogProblem::getKind)
                .containsOnly(LogProblemKind.BROKEN_RULE);

        MaintenanceResult result = Maintenance.plan(source.log).apply();

        assertThat(result.getWarnings()).anyMatch(warning -> warning.contains("breaks a commit rule"));
        assertThat(result.getLogFiles()).isPresent();
        assertThat(LogVerification.of(source.log).getProblems()).isEmpty();
    }

    @Test
    void aFailureHasAKindAndDoesNotStopTheOthers() throws IOException {
        TableFixture.create(folder.resolve("lake/damaged")).commitRaw("{\"add\":");
        TableFixture.create(folder.resolve("lake/future"))
                .commitRaw(
                        "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"x\"],\"writerFeatures\":[\"x\"]}}");
        Files.createDirectories(folder.resolve("lake/empty/_delta_log"));
        source.remove("a");
        source.passDays(8);

        Map<String, MaintenanceResult> results = maintain(true);

        assertThat(Stream.of("damaged", "future", "empty")
                        .map(name -> kindOf(results.get(name)).orElseThrow()))
                .containsExactly(FailureKind.DAMAGE, FailureKind.REFUSAL, FailureKind.MISSING_TABLE);
        assertThat(source.stored()).containsExactly("p/b");
    }

    @Test
    void aCloneIsMarkedOnceBeforeItsSourceIsVacuumed() throws IOException {
        unmarkedClone();

        assertThat(maintain(false).get("source").getVacuumedFiles())
                .map(FileSummary::getExamples)
                .contains(List.of("stray"));
        assertThat(Vacuum.plan(source.log).getClones()).isEmpty();
        assertThat(maintain(true).get("clone").getMarkedSources()).hasSize(1);
        assertThat(source.stored()).containsExactly("a", "p/b");
        assertThat(maintain(true).get("clone").getMarkedSources()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut", "garbage", "later commit", "no marker"})
    void aCloneThatCannotBeReadOrMarkedHoldsItsSource(String fault) throws IOException {
        Path commit = unmarkedClone();
        TableFixture other = TableFixture.withStoppedClock(folder.resolve("lake/other"));
        other.store("stray");
        switch (fault) {
            case "cut" -> Files.writeString(commit, Files.readString(commit).replaceFirst("(?s).{20}$", ""));
            case "garbage" -> Files.writeString(commit, "garbage");
            case "later commit" -> Files.writeString(commit.resolveSibling("00000000000000000001.json"), "garbage");
            default -> Files.writeString(source.root.resolve("_delta_log/_markers"), "no directory");
        }
        // Only a checkpoint could still name the files.
        try (Stream<Path> log = Files.list(commit.getParent())) {
            for (Path file :
                    log.filter(name -> name.toString().endsWith(".parquet")).toList()) {
                Files.delete(file);
            }
        }

        assertThat(maintain(true).get("source").getFailure()).isPresent();
        assertThat(source.stored()).containsExactly("a", "p/b", "stray");
        assertThat(other.stored()).hasSize(fault.equals("garbage") ? 1 : 0);
    }

    @Test
    void storageSplitsTheFilesForAnyRetention() throws IOException {
        source.storeAndAppend("c");
        source.remove("a");
        long withoutA = source.log.snapshot().getVersion();
        source.passDays(8);
        source.remove("c");
        String vector = source.deleteRows("p/b", 1);
        source.store("_notes");
        source.passDays(2);

        StorageUse use = StorageUse.of(source.log);
        assertThat(use.getLive().getExamples()).containsExactlyInAnyOrder("p/b", vector);
        assertThat(use.getHistory().getExamples()).containsExactly("c");
        assertThat(use.getVacuumable().getExamples()).containsExactly("a");
        assertThat(use.getOther().getExamples()).contains("_notes");
        assertThat(use.getLog().getCount()).isGreaterThan(use.getVersion());
        assertThat(use.getOldestCompleteVersion()).contains(0L);
        assertThat(StorageUse.of(source.log, Duration.ZERO).getVacuumable().getExamples())
                .containsExactly("a", "c");

        Vacuum.plan(source.log).apply();
        assertThat(StorageUse.of(source.log).getOldestCompleteVersion()).contains(withoutA);
        Files.delete(source.root.resolve(vector));
        assertThat(StorageUse.of(source.log).getOldestCompleteVersion()).isEmpty();
    }

    @Test
    void aShortRetentionCanBePlannedButNotApplied() throws IOException {
        source.remove("a");
        source.passDays(2);
        Vacuum plan = Vacuum.plan(source.log, VacuumOptions.defaults().withRetention(Duration.ZERO));

        assertThat(plan.getFiles().getExamples()).containsExactly("a");
        assertThat(plan.getWarnings()).anyMatch(warning -> warning.contains("--force"));
        assertThatThrownBy(plan::dryRun).hasMessageContaining("--force");
        assertThatThrownBy(plan::apply).hasMessageContaining("--force");
        assertThat(source.stored()).contains("a");
    }
}
