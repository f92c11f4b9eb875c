package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Aggregate;
import dev.deltalog.runtime.Aggregates;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.serialization.SampleTable;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Limits, row counts, and what the log can say of counts and extremes. */
class AggregatesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT            | -3                         | 7                          | -3             | 7
            BIGINT         | 9007199254740993           | 9007199254740995           | 9007199254740993 | 9007199254740995
            BIGINT         | 1                          | 1.0E18                     | 1              | ?rounded
            DECIMAL(10,2)  | 1.5                        | 20.25                      | 1.50           | 20.25
            DECIMAL(38,2)  | 1.25                       | 12345678901234568.00       | 1.25           | ?rounded
            DATE           | "2025-03-01"               | "2025-03-09"               | 2025-03-01     | 2025-03-09
            BOOLEAN        | false                      | true                       | false          | true
            DOUBLE         | -0.0                       | 2.5                        | 0.0            | ?NaN
            FLOAT          | 0.1                        | "NaN"                      | 0.1            | ?NaN
            DOUBLE         | "NaN"                      | "NaN"                      | ?no usable     | ?NaN
            STRING         | "a"                        | "b"                        | ?truncated     | ?truncated
            TIMESTAMP      | "2025-03-01T00:00:00.000Z" | "2025-03-01T00:00:01.000Z" | ?truncated     | ?truncated
            TIMESTAMP_NTZ  | "2025-03-01T00:00:00.000"  | "2025-03-01T00:00:01.000"  | ?truncated     | ?truncated
            BINARY         | "a"                        | "b"                        | ?no usable     | ?no usable
            INT            | 7                          | 3                          | ?no usable     | ?no usable
            INT            | null                       | 3                          | ?no usable     | 3
            TINYINT        | 1                          | 300                        | 1              | ?cannot hold
            """)
    void boundsOfEachType(String type, String min, String max, String lowest, String highest) {
        Aggregates found = table("x " + type, file("a", 10, min, max)).aggregate("X");

        assertSays(found.min("x"), lowest);
        assertSays(found.max("x"), highest);
        assertSays(found.count(), "10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT       | 10                   | 9                    | 9                    | 10
            STRING    | b                    | a                    | a                    | b
            DOUBLE    | NaN                  | 1.5                  | 1.5                  | NaN
            DATE      |                      | 2025-03-01           | 2025-03-01           | 2025-03-01
            DATE      |                      |                      | null                 | null
            TIMESTAMP | 2025-03-01T10:00:00Z | 2025-03-05 10:00:00  | 2025-03-01T10:00:00Z | ?without a time zone
            """)
    void partitionValuesOfEachType(String type, String one, String other, String lowest, String highest) {
        Scan scan =
                table("x INT, p " + type, in(one, file("a", 1, 1, 1)), withDeleted(1, in(other, file("b", 2, 1, 1))));

        assertSays(scan.min("p"), lowest);
        assertSays(scan.max("p"), highest);
    }

    @Test
    void aFileInDoubtMattersOnlyIfItMayHoldTheExtreme() {
        AddFile wide = file("wide", 10, 5, 6);
        Scan scan = table(
                "x INT",
                file("tight", 10, 1, 8),
                withDeleted(3, file("vector", 10, 1, 9)),
                withDeleted(10, file("all deleted", 10, -5, 50)),
                wide.withStats(wide.getStats().orElseThrow().replaceFirst("}$", ",\"tightBounds\":false}")),
                LogBuilder.add("nulls").withStats("{\"numRecords\":4,\"nullCount\":{\"x\":4}}"));

        assertThat(scan.min("x").getValue()).contains(1);
        assertSays(scan.max("x"), "?The file vector has a deletion vector");
        assertSays(scan.count(), "31");
        assertSays(scan.filter(Expressions.parse("x > 1")).count(), "?the filter does not match");
        assertSays(scan.filter(Expressions.parse("x > 100")).count(), "0");
        assertSays(scan.filter(Expressions.parse("x > 100")).min("x"), "null");
        assertSays(scan.limit(12).count(), "12");
        assertSays(scan.limit(12).min("x"), "?limit of 12");
        assertSays(scan.limit(100).withoutStats().min("x"), "1");
    }

    @Test
    void wideBoundsAndMissingCountsAreDoubts() {
        Scan scan = table(
                "x INT, p INT",
                in(
                        "1",
                        LogBuilder.add("wide")
                                .withStats("{\"numRecords\":2,\"minValues\":{\"x\":1},\"tightBounds\":false}")),
                in("2", LogBuilder.add("bare")),
                in("0", file("empty", 0, null, null)));

        assertSays(scan.count(), "?The file bare has no row count");
        assertSays(scan.min("p"), "1");
        assertSays(scan.max("p"), "?may be empty");
        assertSays(scan.filter(Expressions.parse("p = 1")).min("x"), "?wide bounds");
        assertSays(scan.filter(Expressions.parse("p = 1")).count(), "2");
        assertThatThrownBy(() -> scan.min("y")).isInstanceOf(ExpressionException.class);
        assertThatThrownBy(() -> scan.aggregate("x").max("p")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aFloatMaximumIsExactOnlyWhenTrusted() {
        assertSays(
                table("x DOUBLE", file("a", 2, 1.5, 2.5)).trustingFloatMaxima().max("x"), "2.5");
    }

    @Test
    void aLimitCountsOnlyRowsThatAreCertain() {
        Scan scan = table(
                "x INT, p INT",
                in("1", withDeleted(9, file("a", 10, 0, 9))),
                in("1", withDeleted(9, file("b", 10, 0, 9))),
                in("1", withDeleted(9, file("c", 10, 0, 9))),
                in("2", LogBuilder.add("d")),
                in("2", LogBuilder.add("e")));

        assertThat(scan.limit(2)
                        .filter(Expressions.parse("p = 1"))
                        .withoutStats()
                        .files())
                .hasSize(2)
                .allMatch(file -> file.getStats().isEmpty());
        assertThat(scan.filter(Expressions.parse("p = 1 AND x > 3")).limit(1).files())
                .hasSize(3);
        assertThat(scan.filter(Expressions.parse("p = 2")).limit(1).files()).hasSize(2);
        assertThat(scan.limit(0).limit(5).files()).isEmpty();
        assertThatThrownBy(() -> scan.limit(-1)).hasMessageContaining("negative");
    }

    @Test
    void rowCountsComeWithoutTheOtherStatistics() {
        Scan scan =
                SampleTable.create(root, 10, true).scan().withRowCountsOnly().filter(Expressions.parse("id > 2"));

        for (Stream<AddFile> files : List.of(
                scan.files(),
                scan.limit(100).files(),
                scan.page(100).getFiles().stream(),
                scan.splits().stream().flatMap(split -> split.files(Logs.CONFIGURATION)))) {
            assertThat(files.map(AddFile::getStats)).hasSize(8).containsOnly(Optional.of("{\"numRecords\":1}"));
        }
        assertThat(scan.withoutStats().files())
                .allMatch(file -> file.numLogicalRecords().isEmpty());
    }

    @Property(seed = "1", tries = 150)
    void whatIsCalledExactOrEnoughAgreesWithTheRows(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int above = random.nextInt(20);
        boolean filtered = random.nextBoolean();
        Map<String, List<Integer>> matching = new HashMap<>();
        List<AddFile> files = new ArrayList<>();
        for (int i = random.nextInt(5); i > 0; i--) {
            List<Integer> rows =
                    random.ints(1 + random.nextInt(4), 0, 20).boxed().toList();
            int deleted = random.nextInt(3) == 0 ? 1 + random.nextInt(rows.size()) : 0;
            int partition = random.nextInt(2);
            AddFile file = in("" + partition, file("f" + i, rows.size(), Collections.min(rows), Collections.max(rows)));
            files.add(
                    deleted > 0
                            ? withDeleted(deleted, file)
                            : random.nextInt(8) == 0 ? file.withStats(Optional.empty()) : file);
            matching.put(
                    file.getPath(),
                    rows.stream()
                            .skip(deleted)
                            .filter(x -> !filtered || partition == 1 || x > above)
                            .toList());
        }
        List<Integer> rows = matching.values().stream().flatMap(List::stream).toList();
        root = Files.createTempDirectory("aggregates");
        try {
            Scan whole = table("x INT, p INT", files.toArray(AddFile[]::new));
            Scan scan = filtered ? whole.filter(Expressions.parse("p = 1 OR x > " + above)) : whole;
            Aggregates found = scan.aggregate("x");
            assertRightIfExact(found.count(), Optional.of((long) rows.size()));
            assertRightIfExact(found.min("x"), rows.stream().min(Integer::compare));
            assertRightIfExact(found.max("x"), rows.stream().max(Integer::compare));
            int limit = random.nextInt(8);
            assertRightIfExact(scan.limit(limit).count(), Optional.of((long) Math.min(limit, rows.size())));
            assertThat(scan.limit(limit)
                            .files()
                            .mapToInt(file -> matching.get(file.getPath()).size())
                            .sum())
                    .isGreaterThanOrEqualTo(Math.min(limit, rows.size()));
        } finally {
            Logs.delete(root);
        }
    }

    private static void assertRightIfExact(Aggregate<?> answer, Optional<?> truth) {
        if (answer.isExact()) {
            assertThat(answer.getValue()).isEqualTo(truth);
        }
    }

    /** The expected text is a value, or a question mark and some words of the doubt. */
    private static void assertSays(Aggregate<?> answer, String expected) {
        if (expected.startsWith("?")) {
            assertThat(answer.getDoubt().orElseThrow()).contains(expected.substring(1));
            assertThatThrownBy(answer::getValue).hasMessageContaining("no exact answer");
        } else {
            assertThat(answer.getValue().map(Object::toString).orElse("null")).isEqualTo(expected);
        }
    }

    /** A column named p is a partition column. */
    private Scan table(String columns, AddFile... files) {
        StructType schema = StructType.fromSql(columns);
        Metadata metadata = LogBuilder.METADATA
                .withSchemaString(schema.toJson())
                .withPartitionColumns(schema.field("p").isPresent() ? List.of("p") : List.of());
        List<Action> actions =
                new ArrayList<>(List.of(LogBuilder.protocol("deletionVectors", "timestampNtz"), metadata));
        actions.addAll(List.of(files));
        return new LogBuilder(root).commit(actions).log().snapshot().scan();
    }

    private static AddFile file(String path, int rows, Object min, Object max) {
        return LogBuilder.add(path)
                .withStats("{\"numRecords\":%s,\"minValues\":{\"x\":%s},\"maxValues\":{\"x\":%s}}"
                        .formatted(rows, min, max));
    }

    private static AddFile in(String partition, AddFile file) {
        return file.withPartitionValues(StringMap.copyOf(Collections.singletonMap("p", partition)));
    }

    private static AddFile withDeleted(int firstRows, AddFile file) {
        return file.withDeletionVector(DeletionVectors.inline(RowIndexes.of(LongStream.range(0, firstRows))));
    }
}
