package dev.deltalog.suites.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.suites.support.Corpus;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Validation must accept what real writers left behind, and our checkpoints must carry it. */
class CorpusWriteTest {
    @TestFactory
    Stream<DynamicTest> weCommitOnEachRealTableAndCheckpointIt(@TempDir Path folder) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : Files.readAllLines(Corpus.root().resolve("expected.jsonl"))) {
            JsonNode expected = json.readTree(line);
            String name = expected.get("table").asText();
            if (expected.get("at").isNull() && !expected.has("error")) {
                tests.add(dynamicTest(name, () -> check(Logs.copy(Corpus.table(name), folder.resolve(name)))));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void check(Path root) throws IOException {
        TableFixture table = new TableFixture(root);
        Snapshot before = table.log.snapshot();
        if (before.getMetadata().getSchemaString().isEmpty()) {
            assertThatThrownBy(() -> before.newTransaction().setProperty("owner", "test"))
                    .hasMessageContaining("schemaString");
            assertThat(before.checkpoint().getAddFileCount())
                    .isEqualTo(TableFixture.files(before).size());
            return;
        }
        List<AddFile> files = TableFixture.files(before);
        Transaction transaction = before.newTransaction().withoutCheckpoint().setProperty("owner", "test");
        files.stream().limit(1).forEach(file -> transaction.remove(file.remove(true)));
        transaction.rowDutiesMet(before.getFeatures().getSupported().toArray(String[]::new));
        files.stream().skip(1).limit(3).forEach(transaction::add);

        transaction.commit("REARRANGE").snapshot().checkpoint();

        // Without its commit's content and its checksum, the version can come only from the checkpoint.
        long version = before.getVersion() + 1;
        assertThat(table.checksum(version).orElseThrow().getNumFiles()).isEqualTo(Math.max(0, files.size() - 1));
        Files.delete(table.logFile(new LogFile.Checksum(version)));
        Files.writeString(table.commitFile(version), "{\"commitInfo\":{}}");
        Snapshot after = table.log.snapshot();
        assertThat(after.getMetadata().getConfiguration()).containsEntry("owner", "test");
        assertThat(after.getSchema()).isEqualTo(before.getSchema());
        assertThat(after.getProtocol()).isEqualTo(before.getProtocol());
        assertThat(after.getTransactions().keySet())
                .isEqualTo(before.getTransactions().keySet());
        assertThat(facts(TableFixture.files(after).stream()))
                .isEqualTo(facts(files.stream().skip(1)));
    }

    private static List<String> facts(Stream<AddFile> files) {
        return files.map(file -> file.getPath() + " " + file.getSize() + " " + file.getPartitionValues() + " "
                        + file.getDeletionVector().map(DeletionVectorDescriptor::uniqueId) + " " + file.getBaseRowId())
                .sorted()
                .toList();
    }
}
