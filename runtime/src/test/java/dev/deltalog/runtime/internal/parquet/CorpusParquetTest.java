package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.actions;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.adds;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.ColumnTypes;
import dev.deltalog.runtime.internal.parquet.columns.PresentRows;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Struct;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CorpusParquetTest {
    @TestFactory
    Stream<DynamicTest> everyRowOfEveryFileIsReadAndSurvivesOurWriter() throws IOException {
        Path shared = Path.of(System.getProperty("deltalog.shared"));
        Path tables = shared.resolve("corpus/tables");
        boolean expected = Files.isDirectory(shared)
                || Files.isDirectory(Path.of(System.getProperty("deltalog.root"), "..", "shared"));
        if (expected && Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(tables).as("the corpus, which CI must not skip").isDirectory();
        }
        assumeTrue(Files.isDirectory(tables), "The corpus is not at " + tables);
        try (Stream<Path> paths = Files.walk(tables)) {
            return paths.filter(path -> path.toString().endsWith(".parquet")).sorted().toList().stream()
                    .map(path -> dynamicTest(tables.relativize(path).toString(), () -> check(path)));
        }
    }

    private static void check(Path path) throws IOException {
        ParquetLogFile file = open(Files.readAllBytes(path));
        List<Action> actions = actions(file);
        assertThat(actions).as(path.toString()).hasSize((int) file.rowCount());

        assertThat(adds(file).stream().map(add -> add.withStats(Optional.empty())))
                .containsExactlyElementsOf(actions.stream()
                        .filter(AddFile.class::isInstance)
                        .map(add -> ((AddFile) add).withDataChange(false).withStats(Optional.empty()))
                        .toList());

        assertParsedStatsSayWhatTheJsonSays(path);

        List<Action> storable = actions.stream()
                .map(action -> action instanceof RemoveFile remove
                        ? remove.withStats(Optional.empty()).withTags(null)
                        : action)
                .toList();
        assertThat(actions(open(ParquetFixtures.write(CheckpointFormat.V2, storable))))
                .containsExactlyInAnyOrderElementsOf(storable);
    }

    private static void assertParsedStatsSayWhatTheJsonSays(Path path) throws IOException {
        Storage storage = Storages.local();
        ParquetFile file = ParquetFile.open(
                storage,
                storage.stat(new org.apache.hadoop.fs.Path(path.toUri())).orElseThrow());
        Field add = file.schema().child("add");
        if (add == null || add.child("stats_parsed") == null) {
            return;
        }
        try (FileHandle input = file.newHandle()) {
            for (RowGroup group : file.rowGroups()) {
                Scope scope = new Scope(new RowGroupSlice(file, group, input, 0, file.rowCount()), add);
                PresentRows presence = new PresentRows(scope.slice(), add);
                ColumnReader<String> json = new Struct(scope).optional("stats", ColumnTypes.STRING);
                StatsJson parsed = new StatsJson(scope, add.child("stats_parsed"));
                for (Rows rows = presence.next(); rows != null; rows = presence.next()) {
                    assertSameWhereBothAreSet(parsed.read(rows), json.read(rows, rows.size()));
                }
            }
        }
    }

    private static void assertSameWhereBothAreSet(ValueBatch<String> rendered, ValueBatch<String> logged) {
        for (int i = 0; i < logged.size(); i++) {
            if (logged.has(i) && rendered.has(i)) {
                assertThat(leaves(JsonValue.parse(rendered.get(i)), ""))
                        .containsExactlyInAnyOrderElementsOf(leaves(JsonValue.parse(logged.get(i)), ""));
            }
        }
    }

    /** Each value with its path. Numbers and instants are compared by value, as they have several spellings. */
    private static List<String> leaves(JsonValue value, String path) {
        if (value.kind() == JsonValue.Kind.OBJECT) {
            return value.asObject().orElseThrow().asMap().entrySet().stream()
                    .flatMap(field -> leaves(field.getValue(), path + "/" + field.getKey()).stream())
                    .toList();
        }
        Optional<Object> number = value.asDecimal().map(BigDecimal::stripTrailingZeros);
        Optional<Object> instant = value.asString()
                .filter(text -> text.matches("[0-9-]{10}T[0-9:.]+(Z|[+-][0-9:]+)"))
                .map(text -> OffsetDateTime.parse(text).toInstant());
        return value.equals(JsonValue.NULL)
                ? List.of()
                : List.of(path + "=" + number.or(() -> instant).orElse(value));
    }
}
