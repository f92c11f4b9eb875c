package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.suites.support.Corpus;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each state that Delta Spark computed for the corpus. */
class CorpusStatesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> everyStateMatches() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : Files.readAllLines(Corpus.root().resolve("expected.jsonl"))) {
            ObjectNode expected = (ObjectNode) JSON.readTree(line);
            String table = expected.remove("table").asText();
            JsonNode at = expected.remove("at");
            tests.add(dynamicTest(table + " at " + at, () -> check(Logs.open(Corpus.table(table)), at, expected)));
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void check(DeltaLog log, JsonNode at, JsonNode expected) throws IOException {
        Supplier<Snapshot> snapshot = () -> at.isNull() ? log.snapshot() : log.snapshotAt(at.asLong());
        if (expected.has("error")) {
            assertThatThrownBy(() -> Logs.paths(snapshot.get()))
                    .isInstanceOf(DeltaLogException.class)
                    .hasMessageContaining(expected.get("error").asText());
        } else {
            assertThat(JSON.readTree(JSON.writeValueAsString(stateOf(snapshot.get()))))
                    .isEqualTo(expected);
        }
    }

    private static Map<String, Object> stateOf(Snapshot snapshot) {
        Protocol protocol = snapshot.getProtocol();
        Map<String, Long> transactions = new TreeMap<>();
        snapshot.getTransactions().forEach((app, transaction) -> transactions.put(app, transaction.getVersion()));
        return Map.of(
                "version", snapshot.getVersion(),
                "protocol", List.of(protocol.getMinReaderVersion(), protocol.getMinWriterVersion()),
                "tableId", snapshot.getMetadata().getId(),
                "partitionColumns", snapshot.getMetadata().getPartitionColumns(),
                "transactions", transactions,
                "domains", snapshot.getDomainMetadata().keySet(),
                "files",
                        snapshot.files()
                                .sorted(Comparator.comparing(AddFile::getPath)
                                        .thenComparing(file -> String.valueOf(vectorId(file))))
                                .map(CorpusStatesTest::row)
                                .toList());
    }

    private static List<Object> row(AddFile file) {
        return Arrays.asList(
                file.getPath(),
                file.getSize(),
                vectorId(file),
                file.getPartitionValues(),
                file.numLogicalRecords().orElse(null));
    }

    private static String vectorId(AddFile file) {
        return file.getDeletionVector().map(DeletionVectorDescriptor::uniqueId).orElse(null);
    }
}
