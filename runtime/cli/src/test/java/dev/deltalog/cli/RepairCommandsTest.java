package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample table has a log and no data files. */
class RepairCommandsTest {
    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @Test
    void verifySaysWhetherItLookedForDataFiles() {
        assertThat(Run.of("verify", table).output()).contains("Data files were not checked");
        assertThat(Run.of("verify", table, "--json").errorWithStatus(0)).contains("Data files were not checked");

        Run run = Run.of("verify", table, "--data");

        assertThat(run.status()).isOne();
        assertThat(run.out())
                .contains("missing data file", "5 problems in 5 data files, 5 commits")
                .doesNotContain("not checked");
    }

    @Test
    void repairShowsItsPlanAndActsOnlyWithApply() {
        table.write("_last_checkpoint", "{");

        Run plan = Run.of("repair", table);
        assertThat(plan.out())
                .contains(
                        "Would mend 1 problem", "Would remove, as missing, 5 files", "run again with --apply --force");
        assertThat(plan.status()).isZero();
        assertThat(plan.err()).contains("Every data file", "gives up their rows");

        assertThat(Run.of("repair", table, "--apply").errorWithStatus(1)).contains("Every data file", "--force");
        assertThat(Run.of("repair", table, "--apply", "--force", "--json").out())
                .startsWith("{\"applied\":true,\"version\":5,")
                .contains("BAD_HINT");
        assertThat(Run.of("repair", table).output()).isEqualTo("Nothing to repair.\n");
    }

    @Test
    void repairExitsWithOneIfDamageRemains() throws IOException {
        table.deleteCommits(2);

        Run run = Run.of("repair", table, "--apply");

        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("Cannot mend 1 problem", "commit 2 is missing");
    }

    @ParameterizedTest
    @CsvSource({"2, false", "3, false", "2, true"})
    void repairNamesAWayOutThatNeedsNoBackup(long broken, boolean isLost, @TempDir Path folder) throws IOException {
        TableFixture source = TableFixture.withStoppedClock(folder.resolve("source"));
        List.of("a", "b", "c").forEach(source::storeAndAppend);
        if (isLost) {
            source.deleteCommits(broken);
        } else {
            Files.writeString(source.commitFile(broken), "{\"add\":");
        }
        String last = source.log.getTableRoot() + "@v" + (broken - 1);

        assertThat(Run.of("repair", source).err()).contains("'deltalog clone " + last + " NEW_TABLE --deep'");
        Run.of("clone", last, folder.resolve("new"), "--deep").output();
        assertThat(new TableFixture(folder.resolve("new")).paths()).hasSize((int) broken - 1);
    }

    @Test
    void describeEndsWithTheTablesHealth() {
        table.commit(5, TableFixture.sampleAddLine("bare", ""));

        assertThat(Run.of("describe", table).output())
                .containsSubsequence("HEALTH", "6, with no checkpoint", "Advice: Run analyze");
        assertThat(Run.of("describe", table, "--json").values("health").get(0))
                .contains("\"commitsSinceCheckpoint\":6", "\"topic\":\"STATISTICS\"");
    }
}
