package dev.deltalog.runtime.internal.skipping;

import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP_NTZ;
import static dev.deltalog.runtime.expressions.Expressions.column;
import static dev.deltalog.runtime.expressions.Expressions.parse;
import static dev.deltalog.runtime.internal.stats.Fixtures.file;
import static dev.deltalog.runtime.internal.stats.Fixtures.json;
import static dev.deltalog.runtime.internal.stats.Fixtures.protocol;
import static dev.deltalog.runtime.internal.stats.Fixtures.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.SplitFilter;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.PredicateSplit;
import dev.deltalog.runtime.internal.stats.Fixtures;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFilterTest {
    private static final Metadata TABLE = table(
            StructType.of()
                    .add("p", INTEGER)
                    .add("x", LONG)
                    .add("day", DATE)
                    .add("local", TIMESTAMP_NTZ)
                    .add("address", StructType.of().add("city", STRING)),
            "p");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            # type | logged | keeps | drops | decided
            integer | 010 | p = 10 AND p > 9 AND p = '10' | p = 10.5 | true
            string | ~~ | p IS NULL | p = '' OR p <> 'a' | true
            string | | p <=> NULL | NOT p = 'a' | true
            string | abc | p LIKE 'ab%' AND p NOT LIKE 'b%' | p > 'abc' OR p <> 'abc' OR p LIKE 'abcd%' | true
            string | __HIVE_DEFAULT_PARTITION__ | p IS NOT NULL | p IS NULL | true
            date | __HIVE_DEFAULT_PARTITION__ | p IS NULL | p IS NOT NULL | true
            date | 2025-3-1 | p = '2025-03-01' | p NOT IN ('2025-03-01') | true
            decimal(5,2) | 1.5 | p = 1.50 | p <> 1.500 | true
            boolean | TRUE | p | NOT p | true
            binary | ab | p = X'6162' AND p = 'ab' | p > X'FF' | true
            timestamp_ntz | 2025-03-01 10:00:00 | p = '2025-03-01T10:00:00.000' | p > '2025-03-01 10:00' | true
            double | 1.0E1 | p = 10 | p <> 10 | false
            double | NaN | p > 1 AND NOT p > 1 AND p = 'NaN' | p < 1 | false
            timestamp | 2025-03-01T10:00:00.000001Z | p = '2025-03-01 12:00:00.000001+02:00' | p = '2025-03-01 10:00' | false
            timestamp | 2025-03-01 10:00:00 | p = '2025-03-01 18:00Z' AND p <> '2025-03-01 10:00' | p >= '2025-03-03' | false
            """)
    void partitionValuesCompareByType(String type, String logged, String keeps, String drops, boolean decided) {
        Metadata table = table(StructField.of("p", Fixtures.type(type)), "p");
        StringMap values = StringMap.of("p", logged);
        FileFilter keeping = FileFilter.of(parse(keeps), protocol(1, 2), table);

        assertThat(keeping.mayMatch(file(values, null))).isTrue();
        assertThat(keeping.residual().isEmpty()).isEqualTo(decided);
        assertThat(FileFilter.of(parse(drops), protocol(1, 2), table).mayMatchPartition(values))
                .isFalse();
    }

    @Test
    void theResidualIsWhatPartitionValuesCannotDecide() {
        assertThat(filter("p = 1 AND x > 2 AND (p = 1 OR x = 2) AND TRUE AND p = OPAQUE('q')")
                        .residual())
                .contains(parse("x > 2 AND (p = 1 OR x = 2) AND p = OPAQUE('q')"));
        assertThat(filter("p = 1").needsStats()).isFalse();
    }

    @Test
    void anOrAcrossPartitionAndDataColumnsUsesBoth() {
        FileFilter filter = filter("(p = 1 AND x = 2) OR (p = 3 AND x = 4)");
        String holdsTwo = json("{'minValues':{'x':2},'maxValues':{'x':2}}");

        assertThat(filter.mayMatchPartition(StringMap.of("p", "2"))).isFalse();
        assertThat(filter.mayMatchPartition(StringMap.of("p", "3"))).isTrue();
        assertThat(filter.mayMatch(file(StringMap.of("p", "3"), holdsTwo))).isFalse();
        assertThat(filter.mayMatch(file(StringMap.of("p", "1"), holdsTwo))).isTrue();
    }

    @Test
    void aWholePartitionMatchesOnlyWhenNoRowCanFail() {
        assertThat(filter("p = 1 OR x = 2").mustMatchPartition(StringMap.of("p", "1")))
                .isTrue();
        assertThat(filter("p = 1 OR x = 2").mustMatchPartition(StringMap.of("p", "2")))
                .isFalse();
        assertThat(filter("p <> 1").mustMatchPartition(StringMap.of("p", null))).isFalse();
    }

    @Test
    void aMalformedPartitionValueNamesFileAndColumn() {
        assertThat(filter("p = 1").mayMatch(file(StringMap.of("p", "one"), null)))
                .isTrue();
        assertThat(filter("p = 1").mustMatchPartition(StringMap.of("p", "one"))).isFalse();
        assertThatThrownBy(() -> filter("p = 1").checkPartitionValues(file(StringMap.of("p", "one"), null)))
                .hasMessageContainingAll("f.parquet", "column p", "'one'", "integer");
        assertThat(filter("x = 1").mayMatch(file(StringMap.of("p", "one"), null)))
                .isTrue();
    }

    @Test
    void physicalNamesCountOnlyIfTheProtocolSupportsThem() {
        Metadata table = Fixtures.mapped(table(StructField.of("p", LONG).withColumnMapping(1, "col-1"), "p"));
        StringMap values = StringMap.of("p", "1", "col-1", "2");

        assertThat(FileFilter.of(parse("p = 1"), protocol(1, 2), table).mayMatchPartition(values))
                .isTrue();
        assertThat(FileFilter.of(parse("p = 1"), protocol(2, 5), table).mayMatchPartition(values))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            dya = 1 | Unknown column 'dya'; did you mean 'day'?
            FALSE AND address.ctiy IS NULL | did you mean 'address.city'?
            `address.city` = 'x' | back quotes
            x = 'abc' | x (long) with 'abc' (string)
            address.city IN ('a', 1) | address.city (string) with 1 (long)
            day = 1.5 | day (date) with 1.5 (decimal)
            day = x | day (date) with x (long)
            local = TIMESTAMP '2025-03-01 10:00Z' | (timestamp_ntz) with TIMESTAMP '2025-03-01T10:00:00Z' (timestamp)
            address = 'x' | address (struct<city: string>)
            x LIKE '1%' | must be a string, not x (long)
            x AND p = 1 | must be a boolean, not x (long)
            """)
    void aPredicateThatDoesNotFitTheSchemaSaysWhy(String sql, String message) {
        assertThatThrownBy(() -> filter(sql))
                .isInstanceOf(ExpressionException.class)
                .hasMessageContaining(message);
    }

    @Test
    void tenThousandChoicesWorkAndTravel() throws Exception {
        List<Integer> evens = IntStream.range(0, 10_000).map(i -> 2 * i).boxed().toList();
        Expression chain = Expressions.or(evens.stream().map(column("x")::eq).toList());

        for (Expression predicate : List.of(chain, column("x").in(evens))) {
            FileFilter filter = FileFilter.of((SplitFilter) Fixtures.serializedCopy(
                    FileFilter.of(predicate, protocol(1, 2), TABLE).forSplit()));
            assertThat(filter.mayMatch(StringMap.of(), json("{'minValues':{'x':777},'maxValues':{'x':777}}")))
                    .isFalse();
            assertThat(filter.mayMatch(StringMap.of(), json("{'minValues':{'x':777},'maxValues':{'x':778}}")))
                    .isTrue();
        }
    }

    @Test
    void theDeepestPredicateCompiles() {
        assertThat(filter("NOT ".repeat(500) + "p = 1").mayMatchPartition(StringMap.of("p", "2")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            P = 1 AND x > 2 | [P = 1] | [x > 2]
            p = 1 OR x = 2 | [] | [p = 1 OR x = 2]
            (p = 1 AND x = 2) OR (p = 3 AND x = 4) | [p = 1 OR p = 3] | [(p = 1 AND x = 2) OR (p = 3 AND x = 4)]
            NOT (p = 1 OR x = 2) | [] | [NOT (p = 1 OR x = 2)]
            TRUE | [TRUE] | []
            p.p = 1 | [] | [p.p = 1]
            mine(year(P), 1) = 2 AND year(x) = 3 | [mine(year(P), 1) = 2] | [year(x) = 3]
            p > rand(7) AND p = f(p, uuid()) | [] | [p > rand(7), p = f(p, uuid())]
            OPAQUE('rand()') > 0.5 | [] | [OPAQUE('rand()') > 0.5]
            p IN (OPAQUE('SELECT 1')) | [] | [p = OPAQUE('SELECT 1')]
            """)
    void splitsOnAndAndAddsWhatAnOrImplies(String sql, String metadata, String data) {
        PredicateSplit split = PredicateSplitter.split(parse(sql), List.of("p"));

        assertThat(split.getMetadataPredicates()).hasToString(metadata);
        assertThat(split.getDataPredicates()).hasToString(data);
        assertThat(PredicateSplitter.isPartitionOnly(parse(sql), List.of("p"))).isEqualTo(data.equals("[]"));
    }

    private static FileFilter filter(String sql) {
        return FileFilter.of(parse(sql), protocol(1, 2), TABLE);
    }
}
