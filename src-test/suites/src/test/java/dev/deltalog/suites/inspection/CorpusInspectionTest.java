package dev.deltalog.suites.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.suites.support.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Verify and drift on real writers' logs, where a false alarm would show. */
class CorpusInspectionTest {
    private final Map<String, DeltaLog> logs = new TreeMap<>();

    @BeforeEach
    void openTheTables() throws IOException {
        Configuration configuration = new Configuration(false);
        for (String line : Files.readAllLines(Corpus.root().resolve("expected.jsonl"))) {
            String name =
                    JsonObject.parse(line).get("table").orElseThrow().asString().orElseThrow();
            logs.put(
                    name,
                    DeltaLog.forTable(
                            configuration,
                            Corpus.root().resolve("tables").resolve(name).toString()));
        }
    }

    @Test
    void onlyTheTablesThatWereDamagedOnPurposeHaveProblems() {
        Set<String> found = new TreeSet<>();
        logs.forEach((name, log) ->
                LogVerification.of(log).getProblems().forEach(problem -> found.add(name + " " + problem.getKind())));

        assertThat(found)
                .containsExactly(
                        "corrupted-last-checkpoint-kernel BAD_HINT",
                        "data-reader-absolute-paths-escaped-chars UNREADABLE_FILE",
                        "deltalog-state-reconstruction-from-checkpoint-missing-metadata UNREADABLE_FILE",
                        "deltalog-state-reconstruction-from-checkpoint-missing-protocol UNREADABLE_FILE",
                        "deltalog-state-reconstruction-without-metadata UNREADABLE_FILE",
                        "deltalog-state-reconstruction-without-protocol UNREADABLE_FILE",
                        "versions-not-contiguous GAP");
    }

    @Test
    void onlyTheTablesThatImitateTheFutureHaveDrift() {
        Set<String> found = new TreeSet<>();
        logs.values()
                .forEach(log -> Drift.find(log)
                        .forEach(drift -> found.add(drift.getName() + " " + drift.getCount() + " "
                                + drift.getType().orElse("-"))));

        assertThat(found)
                .containsExactly(
                        "add.some_new_column_in_add_action 2 Long",
                        "reader version 99 1 -",
                        "some_new_action 1 SomeNewAction",
                        "some_new_action_alongside_add_action 3 SomeNewActionAlongsideAddAction",
                        "unknown 6 Boolean");
    }
}
