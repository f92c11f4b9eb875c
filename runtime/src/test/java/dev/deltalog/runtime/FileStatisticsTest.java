package dev.deltalog.runtime;

import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.DOUBLE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP;
import static dev.deltalog.runtime.internal.stats.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.stats.Fixtures;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FileStatisticsTest {
    private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);
    private static final Metadata TABLE = Fixtures.mapped(Fixtures.table(
            StructType.of()
                    .add(StructField.of("id", INTEGER).withColumnMapping(1, "c1"))
                    .add(StructField.of(
                                    "to",
                                    StructType.of(StructField.of("city", STRING).withColumnMapping(3, "c3")))
                            .withColumnMapping(2, "c2"))
                    .add("at", TIMESTAMP)
                    .add("unit price", DecimalType.of(38, 10))
                    .add("x", DOUBLE)
                    .add("day", DATE),
            "day"));

    @Test
    void writesPhysicalNamesAndReadsLogicalOnes() {
        FileStatistics stats = builder()
                .min("ID", 1L)
                .max("id", 9)
                .nullCount("id", 2)
                .min("to.city", "Oslo")
                .min("unit price", new BigDecimal("1e-10"))
                .max("`unit price`", new BigDecimal("1234567890123456789012345678.0123456789"))
                .build();

        assertThat(stats.toJson())
                .isEqualTo(
                        json(
                                "{'numRecords':5,'minValues':{'c1':1,'c2':{'c3':'Oslo'},'unit price':0.0000000001},"
                                        + "'maxValues':{'c1':9,'unit price':1234567890123456789012345678.0123456789},'nullCount':{'c1':2}}"));
        assertThat(FileStatistics.parse(TABLE, stats.toJson())).isEqualTo(stats);
        assertThat(stats.getNumRecords()).contains(5L);
        assertThat(stats.isTightBounds()).isTrue();
        assertThat(stats.min("id")).contains(1);
        assertThat(stats.min("to.city")).contains("Oslo");
        assertThat(stats.max("unit price")).contains(new BigDecimal("1234567890123456789012345678.0123456789"));
        assertThat(stats.nullCount("id")).contains(2L);
        assertThat(stats.max("to.city")).isEmpty();
        assertThat(stats.nullCount("to")).isEmpty();
        assertThatThrownBy(() -> stats.min("to.cty")).hasMessageContaining("did you mean 'to.city'");
    }

    @Test
    void cutStringsRemainBounds() {
        String stem = "😀".repeat(32);

        assertThat(builder().min("to.city", stem + "z").build().min("to.city")).contains(stem);
        assertThat(maxOf(stem)).contains(stem);
        assertThat(maxOf(stem + "zz")).contains(stem + "\u007F");
        assertThat(maxOf(stem + "\u007Fz")).contains(stem + HIGHEST);
        assertThat(maxOf(stem + HIGHEST + "zz")).contains(stem + HIGHEST + "\u007F");
        assertThat(maxOf(stem + HIGHEST.repeat(40))).isEmpty();
    }

    @Test
    void theTableSetsThePrefixLength() {
        Metadata table = TABLE.withConfiguration(StringMap.of("delta.dataSkippingStringPrefixLength", "2"));

        assertThat(FileStatistics.builder(table)
                        .numRecords(1)
                        .min("to.city", "Oslo")
                        .build()
                        .min("to.city"))
                .contains("Os");
    }

    @Test
    void floorsTimestampsAndLeavesOutWhatJsonCannotSay() {
        FileStatistics stats = builder()
                .min("at", Instant.parse("1969-12-31T23:59:59.999999Z"))
                .max("at", Instant.parse("2025-03-01T10:00:00.000999Z"))
                .min("x", 1.5)
                .max("x", Double.NaN)
                .build();

        assertThat(stats.toJson())
                .isEqualTo(json("{'numRecords':5,'minValues':{'at':'1969-12-31T23:59:59.999Z','x':1.5},"
                        + "'maxValues':{'at':'2025-03-01T10:00:00.000Z'}}"));
    }

    @Test
    void wideBoundsKeepOnlyTheCountsThatStillHold() {
        FileStatistics stats = builder()
                .tightBounds(false)
                .nullCount("id", 2)
                .nullCount("x", 0)
                .nullCount("at", 5)
                .build();

        assertThat(stats.isTightBounds()).isFalse();
        assertThat(stats.nullCount("id")).isEmpty();
        assertThat(stats.nullCount("x")).contains(0L);
        assertThat(stats.nullCount("at")).contains(5L);
    }

    @Test
    void readsWhatOtherWritersLog() {
        FileStatistics stats = FileStatistics.parse(
                TABLE,
                json(
                        "{'minValues':{'c1':'x','x':'-Infinity','at':'2025-03-01T02:00:00.000-08:00'},'maxValues':{'x':NaN}}"));

        assertThat(stats.getNumRecords()).isEmpty();
        assertThat(stats.min("id")).isEmpty();
        assertThat(stats.min("x")).contains(Double.NEGATIVE_INFINITY);
        assertThat(stats.max("x")).contains(Double.NaN);
        assertThat(stats.min("at")).contains(Instant.parse("2025-03-01T10:00:00Z"));
        assertThatThrownBy(() -> FileStatistics.parse(TABLE, "{\"numRecords\":"))
                .hasMessageContaining("not a valid JSON");
    }

    @Test
    void refusesFiguresThatCannotBeTrue() {
        assertThatThrownBy(() -> FileStatistics.builder(TABLE).build()).hasMessageContaining("numRecords");
        assertThatThrownBy(() -> builder().min("id", 2).max("id", 1).build()).hasMessageContaining("above its maximum");
        assertThatThrownBy(() -> builder().nullCount("id", 6).build()).hasMessageContaining("null count, 6");
        assertThatThrownBy(() -> builder().nullCount("id", 5).min("id", 1).build())
                .hasMessageContaining("every row is null");
        assertThatThrownBy(() -> builder().min("id", "1")).hasMessageContainingAll("integer", "String");
        assertThatThrownBy(() -> builder().nullCount("day", 0)).hasMessageContaining("partition column");
    }

    private static Optional<Object> maxOf(String city) {
        return builder().max("to.city", city).build().max("to.city");
    }

    private static FileStatistics.Builder builder() {
        return FileStatistics.builder(TABLE).numRecords(5);
    }
}
