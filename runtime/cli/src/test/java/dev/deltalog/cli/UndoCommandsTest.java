package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndoCommandsTest {
    @TempDir
    Path folder;

    private String table;

    /** Version 5 is a mistake. */
    @BeforeEach
    void spoilSample() throws IOException {
        TableFixture sample = TableFixture.sampleIn(folder);
        table = sample.root.toString();
        sample.open()
                .snapshot()
                .newTransaction()
                .apply(ActionJson.read(
                                TableFixture.sampleAddLine("wrong.parquet", "").replace('\'', '"'))
                        .unwrap())
                .setProperty("owner", "nobody")
                .commit("WRITE");
    }

    @Test
    void restoreShowsItsPlanAndCommitsOnlyWithApply() {
        assertThat(Run.of("restore", table + "@v4").output())
                .contains("Would remove 1 file", "wrong.parquet", "Property owner is unset.", "Run again with --apply");
        assertThat(Run.of("files", table).output()).contains("wrong.parquet");

        assertThat(Run.of("restore", table, "--timestamp", "2025-12-01", "--apply", "--json")
                        .values("version"))
                .containsExactly("6");
        assertThat(Run.of("files", table).output()).doesNotContain("wrong.parquet");
        assertThat(Run.of("restore", table + "@v6", "--apply").output()).startsWith("Nothing to restore");
    }

    @Test
    void revertShowsItsPlanAndCommitsOnlyWithApply() {
        assertThat(Run.of("revert", table + "@v5").output())
                .contains("Would remove 1 file", "wrong.parquet", "Property owner is unset.", "Run again with --apply");
        assertThat(Run.of("revert", table, "--version", "5", "--apply", "--json")
                        .values("version"))
                .containsExactly("6");
        assertThat(Run.of("files", table).output()).doesNotContain("wrong.parquet");
        assertThat(Run.of("revert", table + "@v5").errorWithStatus(1)).contains("version 6 (REVERT)");
        assertThat(Run.of("revert", table).errorWithStatus(2)).contains("Say which commit");
    }

    @Test
    void restoreSaysWhyItCannot() {
        assertThat(Run.of("restore", table).errorWithStatus(2)).contains("Say which version");
        assertThat(Run.of("restore", table + "@v1").errorWithStatus(1)).contains("delta.deletedFileRetentionDuration");
    }

    @Test
    void aDeepCloneCanBeRunAgain() {
        TableFixture source = TableFixture.withStoppedClock(folder.resolve("source"));
        Path target = folder.resolve("backup");
        source.storeAndAppend("a", "b");

        assertThat(Run.of("clone", source, target, "--deep", "--dry-run").output())
                .contains("Would copy 2 files");
        assertThat(target).doesNotExist();
        assertThat(Run.of("clone", source, target, "--deep").output()).contains("Copied 2 files", "as version 0");
        assertThat(Run.of("clone", source, target, "--deep").output()).contains("Nothing was committed");
        assertThat(Run.of("clone", source, target, "--deep", "--dry-run").output())
                .contains("is up to date")
                .doesNotContain("Would");
        assertThat(Run.of("clone", source, target, "--deep", "--dry-run", "--property", "a=b")
                        .output())
                .contains("Would clone");
        source.remove("a");
        source.storeAndAppend("c");
        assertThat(Run.of("clone", source, target, "--deep").output())
                .contains("Copied 1 file", "Removed 1 file", "as version 1");
    }

    @Test
    void cloneMakesATableOnce() {
        Path target = folder.resolve("clone");

        assertThat(Run.of("clone", table + "@v4", target, "--property", "team=test")
                        .output())
                .contains("Shared 5 files", "Cloned version 4");
        assertThat(Run.of("describe", target).output()).contains("team");
        assertThat(Run.of("clone", table, target).errorWithStatus(1)).contains("is there already");
        assertThat(Run.of("clone", table, target + "@v1").errorWithStatus(2)).contains("belongs on SOURCE");
        assertThat(Run.of("clone", table, folder.resolve("other"), "--json").values("sourceVersion"))
                .containsExactly("5");
    }
}
