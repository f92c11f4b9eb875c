package dev.deltalog.runtime.internal.skipping;

import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.runtime.internal.stats.Fixtures.file;
import static dev.deltalog.runtime.internal.stats.Fixtures.json;
import static dev.deltalog.runtime.internal.stats.Fixtures.protocol;
import static dev.deltalog.runtime.internal.stats.Fixtures.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.Expressions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CharPaddingTest {
    private static final Metadata TABLE = table(
            StructType.of(
                    declared("c", STRING, "char(5)"),
                    declared("p", STRING, "CHAR(5)"),
                    declared("q", STRING, "char(3)"),
                    declared("v", STRING, "varchar(5)"),
                    declared("huge", STRING, "char(2147483647)"),
                    declared(
                            "s",
                            StructType.of()
                                    .add("m", DecimalType.of(5, 2))
                                    .add("c", STRING)
                                    .add("in", StructType.of().add("renamed", STRING)),
                            "struct<m:decimal(5,2),c:string,in:struct<c:char(5)>>"),
                    declared("t", StructType.of().add("added", STRING).add("a:b", STRING), "struct<`a:b`:char(5)>")),
            "p",
            "q",
            "v",
            "huge");

    @ParameterizedTest
    @ValueSource(strings = {"ab", "ab ", "ab   ", "ab      "})
    void trailingSpacesDoNotCountInTheLogOrInTheLiteral(String logged) {
        String bounds =
                json("{'c':'%s','s':{'in':{'renamed':'%s'}},'t':{'a:b':'%s'}}").replace("%s", logged);
        AddFile file = file(StringMap.of("p", logged), "{\"minValues\":" + bounds + ",\"maxValues\":" + bounds + "}");

        for (String column : List.of("c", "p", "s.`in`.renamed", "t.`a:b`")) {
            for (String test : List.of(
                    "= 'ab'",
                    "= 'ab        '",
                    "<=> 'ab '",
                    "<= 'ab'",
                    ">= 'ab       '",
                    "IN ('a', 'ab ')",
                    "BETWEEN 'ab' AND 'ab'",
                    "> 'ab\t'",
                    "> 'ab    \t'",
                    "LIKE 'ab%'",
                    "LIKE 'ab  %'",
                    "NOT LIKE 'ab    %'")) {
                assertThat(filter(column + " " + test).mayMatch(file))
                        .as(column + " " + test)
                        .isTrue();
            }
            for (String test : List.of("= 'a'", "= 'b'", "< 'aa'", ">= 'b'", "IN ('a', 'b')", "NOT LIKE 'ab%'")) {
                assertThat(filter(column + " " + test).mayMatch(file))
                        .as(column + " " + test)
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            # predicate | kept | has a residual
            p = 'ab' | true | false
            'ab    ' = p | true | false
            p <> 'ab' OR p > 'ab' OR p < 'ab      ' OR p NOT IN ('ab') OR p LIKE 'ab    %' | false | false
            p = q | true | true
            v = 'ab' | false | false
            v = 'ab ' | true | false
            huge = 'ab' | true | true
            """)
    void aPartitionValueSettlesAComparisonWithALiteral(String predicate, boolean kept, boolean hasResidual) {
        StringMap partition = StringMap.of("p", "ab ", "q", "ab", "v", "ab ", "huge", "ab ");

        assertThat(filter(predicate).mayMatchPartition(partition)).isEqualTo(kept);
        assertThat(filter(predicate).mustMatchPartition(partition)).isEqualTo(kept && !hasResidual);
        assertThat(filter(predicate).residual().isPresent()).isEqualTo(hasResidual);
    }

    @Test
    void aPlainStringBesideACharIsNotPadded() {
        AddFile file = file(StringMap.of(), json("{'minValues':{'s':{'c':'ab   '},'t':{'added':'ab   '}}}"));

        assertThat(filter("s.c = 'ab' OR t.added = 'ab'").mayMatch(file)).isFalse();
    }

    @Test
    void paddingCanLiftAValueAboveTheLoggedMaximum() {
        AddFile file = file(StringMap.of(), json("{'minValues':{'c':'ab'},'maxValues':{'c':'ab\\t'}}"));

        assertThat(filter("c = 'ab'").mayMatch(file)).isTrue();
    }

    private static StructField declared(String name, DataType type, String sqlType) {
        return StructField.of(name, type).withMetadata("__CHAR_VARCHAR_TYPE_STRING", JsonValue.of(sqlType));
    }

    private static FileFilter filter(String predicate) {
        return FileFilter.of(Expressions.parse(predicate), protocol(1, 2), TABLE);
    }
}
