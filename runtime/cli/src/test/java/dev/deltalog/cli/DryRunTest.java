package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.datafiles.SampleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that changes something can be tried first. */
class DryRunTest {
    private static final List<String> READERS = List.of(
            "describe",
            "files",
            "partitions",
            "history",
            "changes",
            "diff",
            "actions",
            "verify",
            "drift",
            "tables",
            "storage",
            "query",
            "schema",
            "completion");

    /** A run that changes the table T, for each command that needs more than {@code T --apply}. */
    private static final Map<String, String> SAMPLES = Map.of(
            "create", "T-new|--schema=id INT",
            "alter", "T|--set=a=b",
            "commit", "T|-",
            "add", "T|T/new.parquet",
            "convert", "T-plain|--apply",
            "checkpoint", "T",
            "compact", "T|--from=1|--to=2",
            "restore", "T@v1|--apply",
            "revert", "T@v2|--apply",
            "clone", "T|T-clone");

    private static final String ACTION = "{\"txn\":{\"appId\":\"a\",\"version\":1}}";

    @TempDir
    Path folder;

    private Path table;

    static Stream<String> changingCommands() {
        return ConventionsTest.commands().stream().filter(name -> !READERS.contains(name));
    }

    @BeforeEach
    void createTable() throws IOException {
        table = folder.resolve("t");
        Run.of("create", table, "--schema=id BIGINT").output();
        for (String file : List.of("t/a", "t/b", "t/new", "t/stray", "t-plain/a")) {
            SampleFile.ofIds(1, 2).writeTo(folder.resolve(file + ".parquet"));
        }
        Files.setLastModifiedTime(table.resolve("stray.parquet"), FileTime.fromMillis(0));
        Run.of("add", table, "a.parquet").output();
        Run.of("add", table, "b.parquet").output();
    }

    @ParameterizedTest
    @MethodSource("changingCommands")
    void aDryRunChangesNothing(String command) throws IOException {
        String words = command + "|" + SAMPLES.getOrDefault(command, "T|--apply");
        Map<Path, String> before = stored();

        Run forPeople = run(words + "|--dry-run");
        Run json = run(words + "|--dry-run|--json");

        assertThat(forPeople.status()).as(forPeople.err()).isZero();
        assertThat(forPeople.out()).doesNotContain("with --apply");
        assertThat(json.out()).isNotEmpty().doesNotContain("\"applied\":true");
        assertThat(stored()).isEqualTo(before);
        assertThat(run(words).status()).isZero();
        if (SAMPLES.containsKey(command) || command.equals("vacuum") || command.equals("optimize")) {
            assertThat(forPeople.out()).contains("Would ");
            assertThat(stored()).isNotEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create|T/inner|--schema=id INT",
                "alter|T|--add-column=n INT NOT NULL",
                "alter|T|--set=delta.enableDeletionVectors=true",
                "compact|T|--from=1|--to=9",
                "clone|T|T",
                "vacuum|T|--retain=1h|--apply"
            })
    void aDryRunFailsAsTheRealOneDoes(String words) {
        assertFailsAlike(words);
    }

    @Test
    void aDryRunOfADeepCloneCopiesNothingButFindsAMissingFile() throws IOException {
        Map<Path, String> before = stored();
        assertThat(run("clone|T|T-copy|--deep|--dry-run").output()).contains("Would copy 2 files");
        assertThat(stored()).isEqualTo(before);

        Files.delete(table.resolve("a.parquet"));
        assertThat(run("clone|T|T-copy|--deep|--dry-run").errorWithStatus(1)).contains("a.parquet");
    }

    @Test
    void aPlanNamesTheOptionsThatWouldApplyIt() throws IOException {
        Files.setLastModifiedTime(table.resolve("stray.parquet"), FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));

        assertThat(run("maintain|T").output()).endsWith("Run again with --apply.\n");
        assertThat(run("maintain|T|--apply|--dry-run").output()).endsWith("Run again without --dry-run.\n");
        assertThat(run("maintain|T|--dry-run").output()).endsWith("Run again with --apply instead of --dry-run.\n");
    }

    @Test
    void aDryRunFindsAConflictWithALaterCommit() {
        run("alter|T|--set=a=b").output();

        assertFailsAlike("commit|T|-|--read-version=2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint|T", "compact|T|--from=1|--to=2", "repair|T|--apply", "clone|T|T-copy|--deep"})
    void aDryRunStopsAtALogThatHasLostItsEnd(String words) throws IOException {
        Files.writeString(table.resolve("_delta_log/_last_checkpoint"), "{\"version\":9,\"size\":1}");

        assertFailsAlike(words);
    }

    @Test
    void aDryRunWritesNoDeletionVector() throws IOException {
        run("alter|T|--set=delta.enableDeletionVectors=true|--upgrade-protocol").output();
        TableFixture fixture = new TableFixture(table);
        Transaction delete = TableFixture.deleteRows(fixture.begin(), fixture.live("a.parquet"), 0);
        Map<Path, String> before = stored();

        assertThat(delete.dryRun("DELETE")).isEmpty();
        assertThat(stored()).isEqualTo(before);
        assertThatThrownBy(() -> delete.commit("DELETE")).isInstanceOf(IllegalStateException.class);
    }

    private void assertFailsAlike(String words) {
        Run dry = run(words + "|--dry-run");
        assertThat(dry.status()).as(dry.out()).isOne();
        assertThat(dry).isEqualTo(run(words));
    }

    private Run run(String words) {
        return Run.withInput(
                ACTION,
                Stream.of(words.split("\\|", -1))
                        .map(word -> word.startsWith("T") ? table + word.substring(1) : word)
                        .toArray());
    }

    private Map<Path, String> stored() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.collect(Collectors.toMap(
                    path -> path,
                    path -> path.toFile().length() + " at " + path.toFile().lastModified()));
        }
    }
}
