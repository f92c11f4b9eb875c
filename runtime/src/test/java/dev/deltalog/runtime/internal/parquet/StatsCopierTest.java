package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.add;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.stats.BoundText;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A space after the statistics makes the copier give up, so the general parser judges what it wrote. */
class StatsCopierTest {
    private static final Map<String, DataType> COLUMNS = new LinkedHashMap<>();

    private static final List<String> VALUES = List.of("""
            0 -0 7 -7 127 128 2147483647 2147483648 -2147483648 -2147483649 9007199254740993 9223372036854775807 \
            9223372036854775808 -9223372036854775808 18446744073709551617 007 - 1. .5 0.0 -0.0 0.1 128.24 -0.08 1.10 \
            99999999999999.9 0.0000000000001 9007199254740.993 0.30000000000000004 1.0E-5 1e2 1E+400 1e 1.0E18 NaN true false null \
            [] {} "" "7" "NaN" "Infinity" "true" "é東😀" "a\\"b" "a\\u0041" "\uD83D" "a\tb" "2025-03-01" "0000-01-01" "2025-02-30" \
            "2024-02-29" "+2025-3-01" "2025-03-01T01:02:03.004Z" "1969-12-31T23:59:59.999Z" "2025-03-01T24:00:00.000Z" \
            "2025-03-01T23:59:60.000Z" "2025-03-01T01:02:03.0045" "2025-03-01T01:02:03.004+01:00" "2025-03-01T01:02:03.004" \
            "9999-12-31T23:59:59.999Z\"""".split(" "));

    static {
        for (PrimitiveType type : PrimitiveType.values()) {
            if (TypedValues.isOrdered(type)) {
                COLUMNS.put(type.name(), type);
            }
        }
        COLUMNS.put("cents", DecimalType.of(9, 2));
        COLUMNS.put("\"é\"", DecimalType.of(38, 10));
    }

    private final Random random = new Random(26);
    private final ActionRows rows =
            new ActionRows(CheckpointFormat.CLASSIC.withStatsAsStruct(layout()).withoutStatsAsJson());

    @Test
    void eachValueInEachPlaceIsWhatTheParserFinds() {
        for (String value : VALUES) {
            check("{\"numRecords\":" + value + "}");
            check("{\"tightBounds\":" + value + "}");
            check("{\"minValues\":" + value + "}");
            for (String name : COLUMNS.keySet()) {
                String member = BoundText.label(name) + value;
                check("{\"minValues\":{" + member + "}}");
                check("{\"maxValues\":{\"nested\":{" + member + "}}}");
                check("{\"nullCount\":{" + member + "}}");
            }
        }
    }

    @Test
    void doublesAreRoundedAsTheParserRoundsThem() {
        for (int i = 0; i < 5000; i++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(60), random.nextInt(17));
            check("{\"minValues\":{\"DOUBLE\":" + number.toPlainString() + "}}");
        }
    }

    @Test
    void damagedStatisticsAreWhatTheParserFinds() {
        String whole = """
                {"numRecords":3,"minValues":{"STRING":"a","nested":{"DOUBLE":-1.5E3}},"maxValues":{"LONG":12,\
                "nested":{"DATE":"2025-03-01","TIMESTAMP":"2025-03-01T01:02:03.004Z"}},"nullCount":{},"tightBounds":true}""";
        for (int at = 0; at < whole.length(); at++) {
            check(whole.substring(0, at));
            check(whole.substring(0, at) + whole.substring(at + 1));
            for (char other : "{}\",:.-09e \\\0".toCharArray()) {
                check(whole.substring(0, at) + other + whole.substring(at));
                check(whole.substring(0, at) + other + whole.substring(at + 1));
            }
        }
        check("{\"numRecords\":1,\"numRecords\":2}");
        check("{\"nullCount\":{\"LONG\":1},\"numRecords\":2}");
    }

    @Test
    void theUsualSpellingIsCopiedAndAnotherIsNot() {
        Group group = new Group(name -> false, Map.of());
        StatsCopier copier = new StatsCopier();
        StatsCopier.Member struct = copier.root().add("minValues", null, false);
        struct.add("a", TypedSink.of(group, "a", PrimitiveType.LONG), false);
        struct.add("b", TypedSink.of(group, "b", PrimitiveType.STRING), false);

        assertThat(copier.copy("{\"minValues\":{\"a\":1,\"b\":\"é\"}}")).isTrue();
        assertThat(copier.copy("{\"minValues\":{\"b\":\"é\"}}")).isTrue();
        assertThat(copier.copy("{\"minValues\":{\"b\":\"é\"}} ")).isFalse();
    }

    private void check(String stats) {
        List<byte[]> both = rows.of(List.of(
                add("a").stats(stats).build(), add("a").stats(stats + " ").build()));
        assertThat(both.get(0)).as(stats).isEqualTo(both.get(1));
    }

    private static TableLayout layout() {
        StructType flat = StructType.of();
        for (Map.Entry<String, DataType> column : COLUMNS.entrySet()) {
            flat = flat.add(column.getKey(), column.getValue());
        }
        return new TableLayout(flat.add("nested", flat), List.of(), false);
    }
}
