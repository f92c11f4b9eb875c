package dev.deltalog.runtime.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatsReaderTest {
    private static final StructType SCHEMA = StructType.of()
            .add("id", PrimitiveType.LONG)
            .add("s", StructType.of().add("x", PrimitiveType.STRING))
            .add("list", ArrayType.of(PrimitiveType.LONG));
    private static final StatsReader READER = new StatsReader(new TableLayout(SCHEMA, List.of(), false).leafColumns());

    @Test
    void collectsTheNamesThatTheTableLacks() throws IOException {
        Set<List<String>> others = new LinkedHashSet<>();
        ParsedStats stats = READER.read("""
                {"future":{"minValues":{"no":1}},"minValues":{"ID":1,"s":{"x":"a","y":{"z":1}}},
                 "nullCount":{"ID":0,"id":2,"list":{"element":0}},"numRecords":4}""", others);

        assertThat(others).containsExactly(List.of("ID"), List.of("s", "y"));
        assertThat(stats.numRecords()).isEqualTo(4);
        assertThat(stats.nullCount(0)).isEqualTo(2);
        assertThat(stats.min(1)).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "é", "ÿ", "列", "a long name that many columns start with ", "\"", "\uD83D"})
    void tellsTheColumnsOfAWideTableApart(String prefix) throws IOException {
        StructType wide = StructType.of(IntStream.range(0, 500)
                .mapToObj(i -> StructField.of(prefix + 2 * i, PrimitiveType.STRING))
                .toList());
        String bounds = IntStream.range(0, 1000)
                .mapToObj(i -> BoundText.label(prefix + i) + "\"東京 " + i + '"')
                .collect(Collectors.joining(","));
        Set<List<String>> others = new LinkedHashSet<>();

        ParsedStats stats = new StatsReader(new TableLayout(wide, List.of(), false).leafColumns())
                .read("{\"maxValues\":{" + bounds + "}}", others);

        IntStream.range(0, 500).forEach(slot -> assertThat(stats.max(slot)).isEqualTo("東京 " + 2 * slot));
        assertThat(others).hasSize(500).contains(List.of(prefix + 999));
    }

    @Test
    void namesOutsideLatin1DoNotPassForEachOther() throws IOException {
        StructType schema = StructType.of()
                .add("列", PrimitiveType.LONG)
                .add("ÿ", PrimitiveType.LONG)
                .add("Ģ", PrimitiveType.LONG);

        ParsedStats stats = new StatsReader(new TableLayout(schema, List.of(), false).leafColumns())
                .read("{\"minValues\":{\"a\":0,\"列\":1,\"b\":0,\"ÿ\":2,\"Ģ\":3,\"行\":4}}");

        assertThat(IntStream.range(0, 3).mapToObj(stats::min)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void anAdaptiveReaderGivesEachColumnWheneverItIsFirstAskedFor() throws IOException {
        StructType wide = StructType.of(IntStream.range(0, 20)
                .mapToObj(i -> StructField.of("c" + i, PrimitiveType.LONG))
                .toList());
        AdaptiveStatsReader reader = new AdaptiveStatsReader(new TableLayout(wide, List.of(), false).leafColumns());
        String json = IntStream.range(0, 20)
                .mapToObj(i -> "\"c" + i + "\":" + i)
                .collect(Collectors.joining(",", "{\"minValues\":{", "}}"));
        AdaptiveStatsReader.Figures early = reader.read(json);

        for (int slot = 19; slot >= 0; slot--) {
            assertThat(reader.read(json).including(slot, json).stats().min(slot))
                    .isEqualTo((long) slot);
            assertThat(early.including(slot, json).stats().min(slot)).isEqualTo((long) slot);
            AdaptiveStatsReader.Figures late = reader.read(json);
            assertThat(late.including(slot, json)).isSameAs(late);
        }
    }

    @ParameterizedTest
    @CsvSource({"true,true,false", "null,true,false", "false,false,true", "0,false,false", "[true],false,false"})
    void boundsAreTightUnlessTheFlagSaysOtherwise(String flag, boolean tight, boolean declaredWide) throws IOException {
        ParsedStats stats = READER.read("{\"tightBounds\":" + flag + "}");

        assertThat(stats.tightBounds()).isEqualTo(tight);
        assertThat(stats.declaresWideBounds()).isEqualTo(declaredWide);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "1", "{", "{} {}", "{}\n{}", "{\"minValues\":{\"id\":1}"})
    void refusesAnythingButOneObject(String json) {
        assertThatThrownBy(() -> READER.read(json)).isInstanceOf(IOException.class);
    }
}
