package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users store a split's JSON, so the frozen sample must stay readable. */
class StoredSplitTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Path TABLE =
            Path.of("src/test/resources/released/0.2.0").toAbsolutePath();

    private static List<String> frozen() throws IOException {
        return Files.readString(Path.of("src/test/resources/released-splits.jsonl"))
                .replace("file:/TABLE", TABLE.toUri().toString().replaceFirst("/$", ""))
                .lines()
                .toList();
    }

    private static List<AddFile> read(String json) throws IOException {
        return MAPPER.readValue(json, ScanSplit.class)
                .files(new Configuration(false))
                .toList();
    }

    @Test
    void frozenSplitsGiveTheFilesOfTheirScan() throws IOException {
        List<AddFile> files = new ArrayList<>();
        for (String split : frozen()) {
            files.addAll(read(split));
        }

        assertThat(files)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(DeltaLog.forTable(TABLE)
                        .snapshotAt(4)
                        .scan()
                        .filter(Expressions.parse("day < '2025-03-03'"))
                        .files()
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            superseded | ["////fw=="]  | does not fit its block
            superseded | ["/////wA="]  | does not fit its block
            fromRow    | -1            | not a range of rows
            toRow      | 9000000000000 | but the split reads
            size       | 9000000000000 | checkpoint.parquet
            directory  | "a b"         | the split is malformed
            """)
    void aMalformedSplitIsRefusedWithTheCause(String field, String value, String cause) throws IOException {
        String json = frozen().get(1).replaceFirst("\"" + field + "\":[^,}]+", "\"" + field + "\":" + value);

        assertThatThrownBy(() -> read(json)).hasMessageContaining(cause);
    }

    @Test
    void javaSerializationIsNotRead() {
        assertThatThrownBy(() -> read("\"rO0ABXVyAAJbSnggBLUSsXWTAgAAeHB////w\""))
                .hasMessageContaining("expected an object");
    }

    @Test
    void keysBeyondTheBudgetTravelAsFingerprints() {
        FileKeySet keys = new FileKeySet(MemoryBudget.OF_HEAP);
        IntStream.range(0, 30_000).forEach(i -> keys.add(FileKeys.LOCAL.ofPath("f" + i)));
        MemoryBudget tiny = new MemoryBudget(1024, share -> {});
        FileKeySet copy = FileKeySet.unpack(FileKeySet.unpack(keys.pack(), tiny).pack(), MemoryBudget.OF_HEAP);

        assertThat(IntStream.range(0, 40_000)
                        .filter(i -> copy.contains(FileKeys.LOCAL.ofPath("f" + i)) != (i < 30_000)))
                .isEmpty();
    }
}
