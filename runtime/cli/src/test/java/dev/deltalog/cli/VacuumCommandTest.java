package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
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

class VacuumCommandTest {
    @TempDir
    Path folder;

    private TableFixture table;
    private Path stray;

    @BeforeEach
    void leaveAStrayFile() throws IOException {
        table = TableFixture.sampleIn(folder);
        stray = Files.writeString(table.root.resolve("stray"), "abc");
        Files.setLastModifiedTime(stray, FileTime.from(Instant.now().minus(Duration.ofDays(10))));
    }

    @Test
    void showsItsPlanAndDeletesOnlyWithApply() {
        Run plan = Run.of("vacuum", table);
        assertThat(plan.out()).containsSubsequence("Would delete 1 file, 3 B:", "  stray", "Run again with --apply.");
        assertThat(plan.err()).isEmpty();
        assertThat(Run.of("vacuum", table, "--list").out()).isEqualTo("file:" + stray + "\n");
        assertThat(Run.of("vacuum", table, "--retain", "2w", "--apply").output())
                .startsWith("Nothing to delete.");
        assertThat(Run.of("vacuum", table, "--lite", "--apply", "--no-commits").output())
                .startsWith("Nothing to delete.");
        assertThat(table.open().snapshot().getVersion()).isEqualTo(6);
        assertThat(stray).exists();

        JsonObject applied = JsonObject.parse(Run.of("vacuum", table, "--retain", "9 Days", "--apply", "--json")
                .out());
        assertThat(applied.asMap())
                .containsOnlyKeys(
                        "applied",
                        "lite",
                        "readVersion",
                        "cutOff",
                        "files",
                        "numDirectories",
                        "sparedFiles",
                        "clones",
                        "warnings");
        assertThat(applied.get("files").orElseThrow())
                .hasToString("{\"count\":1,\"sizeInBytes\":3,\"examples\":[\"stray\"]}");
        assertThat(stray).doesNotExist();
    }

    @Test
    void aShortRetentionNeedsForce() {
        assertThat(Run.of("vacuum", table, "--retain", "0", "--apply").errorWithStatus(1))
                .contains("--force");
        assertThat(Run.of("vacuum", table, "--retain", "36h", "--force", "--apply")
                        .out())
                .startsWith("Deleted 1 file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "3m", "-1d", "1.5d", "1 month", ""})
    void anAmbiguousRetentionIsWrongUsage(String text) {
        assertThat(Run.of("vacuum", table, "--retain=" + text, "--force", "--apply")
                        .errorWithStatus(2))
                .contains("not a length of time");
    }
}
