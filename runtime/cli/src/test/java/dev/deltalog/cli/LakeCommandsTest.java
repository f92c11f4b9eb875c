package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeCommandsTest {
    @TempDir
    Path folder;

    private TableFixture table;
    private Path stray;

    @BeforeEach
    void leaveAStrayFile() throws IOException {
        table = TableFixture.create(folder.resolve("orders"));
        stray = Files.writeString(table.root.resolve("stray"), "abc");
        Files.setLastModifiedTime(stray, FileTime.from(Instant.now().minus(Duration.ofDays(10))));
    }

    @Test
    void theNightlyJobGoesOnAfterAFailureAndEndsWithStatusOne() {
        TableFixture.create(folder.resolve("broken")).commitRaw("{\"add\":");

        assertThat(Run.of("tables", folder, "--json").objects()).hasSize(2);
        assertThat(Run.of("maintain", folder).out())
                .containsSubsequence(
                        "broken",
                        "FAILED",
                        "orders",
                        "would delete 1 unneeded file, 3 B",
                        "2 tables: 1 due, 0 up to date, 1 failed.",
                        "--apply");
        assertThat(stray).exists();

        Run night = Run.of("maintain", folder, "--apply", "--json");
        assertThat(night.status()).isEqualTo(1);
        assertThat(night.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("/broken\"", "\"kind\":\"DAMAGE\"", "\"error\":"),
                        line -> assertThat(line)
                                .contains("/orders\"", "\"vacuumedFiles\":{\"count\":1")
                                .doesNotContain("\"error\""));
        assertThat(stray).doesNotExist();
        assertThat(Run.of("maintain", table.root, "--apply").output())
                .isEqualTo("1 table: 0 maintained, 1 up to date, 0 failed.\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tables", "maintain", "storage"})
    void aFailureOfTheWholeCommandIsALineToo(String command) {
        Run run = Run.of(command, folder.resolve("typo"), "--json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("typo\"", "\"kind\":\"MISSING_TABLE\"").hasLineCount(1);
    }

    @Test
    void storageSaysWhereTheFilesOfAShallowCloneAre() {
        table = TableFixture.withStoppedClock(folder.resolve("source"));
        table.storeAndAppend("a", "b");
        Run.of("clone", table, folder.resolve("clone")).output();

        Run run = Run.of("storage", folder.resolve("clone"));

        assertThat(run.out()).containsPattern("live +0 +0 B");
        assertThat(run.errorWithStatus(0)).contains("shallow clone", ": 2 with ", table.root + "/");
        assertThat(Run.of("storage", table).output()).containsPattern("live +2 ");
    }

    @Test
    void storageAndAVacuumsPlanNeedNoForce() {
        assertThat(Run.of("storage", table.root, "--retain", "0", "--json").output())
                .contains("\"vacuumable\":{\"count\":1,\"sizeInBytes\":3");
        assertThat(Run.of("storage", table.root, "--retain", "2w").output()).containsPattern("other +1 +3 B");
        assertThat(Run.of("vacuum", table.root, "--retain", "0").out()).contains("Would delete 1 file");
        assertThat(Run.of("maintain", folder, "--jobs", "0").errorWithStatus(2)).contains("--jobs");
    }
}
