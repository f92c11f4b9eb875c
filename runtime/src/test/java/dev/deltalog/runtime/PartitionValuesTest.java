package dev.deltalog.runtime;

import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.runtime.internal.stats.Fixtures.table;
import static dev.deltalog.runtime.internal.stats.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.internal.stats.Fixtures;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # type | logged | Java class | as we write it
            byte | -128 | Byte | -128
            short | +007 | Short | 7
            integer | 1.0 | Integer | 1
            long | 9223372036854775807 | Long | 9223372036854775807
            float | 0.1 | Float | 0.1
            double | -inf | Double | -Infinity
            double | NaN | Double | NaN
            decimal(12,5) | 234 | BigDecimal | 234.00000
            decimal(12,10) | 1E-10 | BigDecimal | 0.0000000001
            boolean | False | Boolean | false
            string | a+b %20 | String | a+b %20
            binary | é | byte[] | é
            date | 2025-3-1 | LocalDate | 2025-03-01
            timestamp | 1969-12-31 23:59:59.5 | Instant | 1969-12-31T23:59:59.500000Z
            timestamp | 2025-03-01T10:00:00.123456Z | Instant | 2025-03-01T10:00:00.123456Z
            timestamp | 2025-03-01 10:00:00+05:30 | Instant | 2025-03-01T04:30:00.000000Z
            timestamp_ntz | 2025-03-01T10:00:00.000 | LocalDateTime | 2025-03-01 10:00:00
            timestamp_ntz | 2025-03-01 10:00:00.12 | LocalDateTime | 2025-03-01 10:00:00.120000
            timestamp_ntz | 2025-03-01 | LocalDateTime | 2025-03-01 00:00:00
            """)
    void readsEverySpellingAndWritesOne(String type, String logged, String javaClass, String written) {
        Map<String, Object> values = column(type).read(StringMap.of("p", logged));

        assertThat(values.get("p").getClass().getSimpleName()).isEqualTo(javaClass);
        assertThat(column(type).write(values)).containsEntry("p", written);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "byte | 128",
                "integer | 1.5",
                "integer | ١",
                "long | 1e999999999",
                "double | 1d",
                "double | 0x1p1",
                "decimal(3,1) | 100",
                "decimal(3,1) | 0.25",
                "boolean | 1",
                "date | 2025-02-30",
                "date | 20250301",
                "timestamp | 2025-03-01 24:00:00",
                "timestamp_ntz | 2025-03-01 10:00:00+02:00",
                "variant | {}"
            })
    void aMalformedValueIsNeverCoerced(String type, String logged) {
        assertThatThrownBy(() -> column(type).read(Fixtures.file(StringMap.of("p", logged), null)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("f.parquet", "column p", logged, type);
    }

    @Test
    void nullEmptyAndMissingAreAllNull() {
        Map<String, Object> expected = Collections.singletonMap("p", null);

        assertThat(column("long").read(StringMap.of("p", null))).isEqualTo(expected);
        assertThat(column("string").read(StringMap.of("p", ""))).isEqualTo(expected);
        assertThat(column("long").read(StringMap.of())).isEqualTo(expected);
        assertThat(column("long").write(expected)).isEqualTo(StringMap.of("p", null));
        assertThatThrownBy(() -> column("long")
                        .read(RemoveFile.builder().path("r").dataChange(true).build()))
                .hasMessageContaining("does not record them");
    }

    @Test
    void theCallerMaySayWhichZoneTheWriterWasIn() {
        PartitionValues berlin = column("timestamp").withWriterZone(ZoneId.of("Europe/Berlin"));

        assertThat(berlin.read(StringMap.of("p", "2025-07-01 12:00:00")))
                .containsEntry("p", Instant.parse("2025-07-01T10:00:00Z"));
        assertThat(berlin.read(StringMap.of("p", "2025-07-01T12:00:00Z")))
                .containsEntry("p", Instant.parse("2025-07-01T12:00:00Z"));
    }

    @Test
    void goesThroughColumnMapping() {
        PartitionValues values = PartitionValues.of(
                Fixtures.mapped(table(StructField.of("Shard", LONG).withColumnMapping(1, "col-1"), "Shard")));

        assertThat(values.write(Map.of("shard", 7))).isEqualTo(StringMap.of("col-1", "7"));
        assertThat(values.read(StringMap.of("col-1", "7"))).isEqualTo(Map.of("Shard", 7L));
        assertThatThrownBy(() -> values.write(Map.of())).hasMessageContaining("partitioned by [Shard]");
        assertThatThrownBy(() -> values.write(Map.of("Shard", 1, "x", 2))).hasMessageContaining("partitioned by");
    }

    @Test
    void refusesToWriteWhatWouldReadBackChanged() {
        assertRefused("string", "", "pass null");
        assertRefused("string", "\uD800", "cannot hold");
        assertRefused("binary", new byte[] {-1}, "UTF-8");
        assertRefused("timestamp", Instant.ofEpochSecond(0, 1), "finer than a microsecond");
        assertRefused("timestamp", LocalDateTime.of(2025, 1, 1, 0, 0), "LocalDateTime");
        assertRefused("integer", 1L << 40, "cannot hold");
        assertRefused("float", 0.1, "cannot hold");
        assertRefused("decimal(3,1)", new BigDecimal("0.25"), "cannot hold");
    }

    @Property(seed = "43")
    void everyTypeRoundTrips(@ForAll Random random, @ForAll long bits) {
        Instant instant = Instant.EPOCH.plus(bits, ChronoUnit.MICROS);
        String text = Character.toString(random.nextInt(0xD800)) + Character.toString(random.nextInt(0xE000, 0x110000));
        Map<String, Object> values = Map.ofEntries(
                Map.entry("byte", (byte) bits),
                Map.entry("short", (short) bits),
                Map.entry("integer", (int) bits),
                Map.entry("long", bits),
                Map.entry("float", Float.intBitsToFloat(random.nextInt())),
                Map.entry("double", Double.longBitsToDouble(bits)),
                Map.entry("decimal(38,20)", new BigDecimal(new BigInteger(random.nextInt(126), random).negate(), 20)),
                Map.entry("boolean", bits > 0),
                Map.entry("string", text),
                Map.entry("binary", text.getBytes(StandardCharsets.UTF_8)),
                Map.entry("date", LocalDate.ofInstant(instant, ZoneOffset.UTC)),
                Map.entry("timestamp", instant),
                Map.entry("timestamp_ntz", LocalDateTime.ofInstant(instant, ZoneOffset.UTC)));

        values.forEach((type, value) -> {
            PartitionValues column = column(type);
            assertThat(column.read(column.write(Map.of("p", value))).get("p")).isEqualTo(value);
        });
    }

    private static void assertRefused(String type, Object value, String message) {
        assertThatThrownBy(() -> column(type).write(Map.of("p", value)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining(message);
    }

    private static PartitionValues column(String type) {
        return PartitionValues.of(table(StructField.of("p", type(type)), "p"));
    }
}
