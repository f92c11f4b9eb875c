package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.add;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.adds;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.drain;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.open;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.text.Z85;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParsedStatsTest {
    private static final Protocol PROTOCOL =
            Protocol.builder().minReaderVersion(1).minWriterVersion(2).build();
    private static final Metadata TABLE = Metadata.builder()
            .schemaString(StructType.of()
                    .add("p", PrimitiveType.INTEGER)
                    .add("id", PrimitiveType.LONG)
                    .add("tiny", PrimitiveType.BYTE)
                    .add("f", PrimitiveType.FLOAT)
                    .add("d", PrimitiveType.DOUBLE)
                    .add("flag", PrimitiveType.BOOLEAN)
                    .add("day", PrimitiveType.DATE)
                    .add("at", PrimitiveType.TIMESTAMP)
                    .add("wall", PrimitiveType.TIMESTAMP_NTZ)
                    .add("cents", DecimalType.of(9, 2))
                    .add("mid", DecimalType.of(18, 0))
                    .add("wide", DecimalType.of(38, 10))
                    .add("nested", StructType.of().add("a \"name\"", PrimitiveType.STRING))
                    .add("blob", PrimitiveType.BINARY)
                    .toJson())
            .partitionColumns(List.of("p"))
            .build();
    private static final CheckpointFormat BOTH =
            CheckpointFormat.CLASSIC.withStatsAsStruct(TableLayout.of(PROTOCOL, TABLE));
    private static final CheckpointFormat STRUCT_ONLY = BOTH.withoutStatsAsJson();

    @Test
    void everyTypeSurvivesWithoutTheJsonColumn() {
        String stats = """
                {"numRecords":9007199254740993,"minValues":{"id":-9223372036854775808,"tiny":-128,"f":0.1,"d":1.0E-300,\
                "flag":false,"day":"0001-01-01","at":"1969-12-31T23:59:59.999Z","wall":"2025-03-01T01:02:03.000004",\
                "cents":-0.01,"mid":999999999999999999,"wide":-1234567890123456789012345678.0123456789,\
                "nested":{"a \\"name\\"":"line\\n😀"}},"maxValues":{"wide":0.0000000001},\
                "nullCount":{"id":0,"blob":3},"tightBounds":false}""";
        AddFile file = add("a").stats(stats).build();
        assertThat(adds(open(write(STRUCT_ONLY, List.of(file, add("b").build())))))
                .containsExactly(file, add("b").build());
    }

    @Test
    void whatAColumnCannotHoldExactlyIsLeftOut() {
        String doubtful = "{\"numRecords\":1,\"maxValues\":{\"cents\":0.001,\"tiny\":300,\"day\":\"soon\",\"gone\":1}}";
        List<AddFile> files = List.of(
                add("a").stats(doubtful).build(),
                add("b").stats("{\"numRecords\":").build());

        assertThat(adds(open(write(STRUCT_ONLY, files))))
                .map(AddFile::getStats)
                .containsExactly(Optional.of("{\"numRecords\":1}"), Optional.empty());
        assertThat(adds(open(write(BOTH, files)))).isEqualTo(files);
    }

    @Test
    void aBoundThatIsNotFiniteIsTheOnlyOneLost() {
        for (String bound : List.of("NaN", "Infinity", "-Infinity", "\"NaN\"")) {
            String stats = """
                    {"numRecords":3,"minValues":{"id":1,"d":0.5},"maxValues":{%s"id":2},"nullCount":{"d":1}}""";
            AddFile file =
                    add("a").stats(stats.replace("%s", "\"d\":" + bound + ",")).build();

            assertThat(adds(open(write(STRUCT_ONLY, List.of(file)))).get(0).getStats())
                    .hasValue(stats.replace("%s", ""));
        }
    }

    @Test
    void anIntegerThatMayHaveBeenRoundedIsLeftOut() {
        AddFile file = add("a").stats("{\"minValues\":{\"id\":1.0E2},\"maxValues\":{\"id\":1.0E18}}")
                .build();

        assertThat(adds(open(write(STRUCT_ONLY, List.of(file)))).get(0).getStats())
                .hasValue("{\"minValues\":{\"id\":100}}");
    }

    @Test
    void aBoundThatWasCutInsideACharacterDoesNotStopACheckpoint() {
        String stats = "{\"numRecords\":1,\"minValues\":{\"nested\":{\"a \\\"name\\\"\":\"😀\uD83D\"}}}";
        List<AddFile> files = List.of(add("a").stats(stats).build());

        assertThat(adds(open(write(BOTH, files))).get(0).getStats().map(JsonValue::parse))
                .hasValue(JsonValue.parse(stats));
        assertThat(adds(open(write(STRUCT_ONLY, files))).get(0).getStats()).hasValue("{\"numRecords\":1}");
    }

    @Test
    void aMalformedPartitionValueIsNotWrittenAsNull() {
        AddFile file = add("a").partitionValues(StringMap.of("p", "one")).build();
        assertThatThrownBy(() -> write(BOTH, List.of(file)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("Cannot checkpoint a", "one");
    }

    @Test
    void readsTheEncodingsOfOtherWriters() {
        ForeignFile file = ForeignFile.ofAdds("""
                optional group stats_parsed { optional group maxValues {
                  optional int96 old; optional int64 ms (TIMESTAMP(MILLIS,true)); optional int64 ns (TIMESTAMP(NANOS,false));
                  optional double nan; optional binary money (DECIMAL(20,2)); optional binary raw;
                  optional group v { required binary value; required binary metadata; }
                } }""");
        Group bounds = file.add("a").addGroup("stats_parsed").addGroup("maxValues");
        bounds.append("old", new NanoTime(2_440_589, 1_500_000_000L))
                .append("ms", -1L)
                .append("ns", 1L)
                .append("nan", Double.NaN)
                .append("money", bytes(-2))
                .append("raw", "unknown");
        bounds.addGroup("v").append("value", bytes(12, 5)).append("metadata", bytes(1, 0, 0));

        assertThat(adds(file.open()).get(0).getStats())
                .hasValue("{\"maxValues\":{\"old\":\"1970-01-02T00:00:01.500Z\",\"ms\":\"1969-12-31T23:59:59.999Z\","
                        + "\"ns\":\"1970-01-01T00:00:00.000000001\",\"nan\":\"NaN\",\"money\":-0.02,\"v\":\""
                        + Z85.encode(new byte[] {1, 0, 0, 12, 5}) + "\"}}");
    }

    @Test
    void earlyDatesInSparksLegacyCalendarAreLeftOut() {
        ForeignFile file = ForeignFile.ofAdds("optional group stats_parsed { optional group minValues {"
                        + " optional int32 early (DATE); optional int32 late (DATE); } }")
                .footer("org.apache.spark.legacyDateTime", "");
        file.add("a")
                .addGroup("stats_parsed")
                .addGroup("minValues")
                .append("early", -200_000)
                .append("late", 1);
        assertThat(adds(file.open()).get(0).getStats()).hasValue("{\"minValues\":{\"late\":\"1970-01-02\"}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id = 15003",
                "p = 2",
                "p = 2 AND id > 20000",
                "p = 1 OR id < 100",
                "id IS NULL",
                "at < TIMESTAMP '1961-01-01T00:00:00Z'",
                "at > TIMESTAMP '2030-01-01T00:00:00Z' AND id > 7"
            })
    void filteringOnColumnsAgreesWithFilteringBuiltFiles(String predicate) {
        FileFilter filter = FileFilter.of(Expressions.parse(predicate), PROTOCOL, TABLE);
        List<AddFile> files =
                IntStream.range(0, 2500).mapToObj(ParsedStatsTest::numbered).toList();
        List<AddFile> expected = files.stream().filter(filter::mayMatch).toList();
        assertThat(expected).isNotEmpty().hasSizeLessThan(files.size());

        for (CheckpointFormat format : List.of(CheckpointFormat.CLASSIC, BOTH, STRUCT_ONLY)) {
            ParquetLogFile file = open(write(format, files));
            assertThat(drain(file.adds(file.all(), filter, true))).isEqualTo(expected);
            assertThat(drain(file.adds(file.all(), filter, false)))
                    .isEqualTo(expected.stream()
                            .map(add -> add.withStats(Optional.empty()))
                            .toList());
        }
    }

    @Test
    void rowsWithoutParsedStatisticsAreJudgedByTheirJson() {
        ForeignFile file = ForeignFile.ofAdds("optional binary stats (STRING); optional group stats_parsed {"
                + " optional int64 numRecords; optional group minValues { optional int32 id; } }");
        for (int min : new int[] {1, 9}) {
            Group parsed = file.add("parsed-" + min).addGroup("stats_parsed");
            parsed.append("numRecords", 1L).addGroup("minValues").append("id", min);
            file.add("json-" + min).append("stats", "{\"numRecords\":1,\"minValues\":{\"id\":" + min + "}}");
        }
        file.add("neither");
        ParquetLogFile read = file.open();

        assertThat(drain(read.adds(read.all(), FileFilter.of(Expressions.parse("id < 5"), PROTOCOL, TABLE), true)))
                .map(AddFile::getPath)
                .containsExactly("parsed-1", "json-1", "neither");
    }

    @Test
    void aFilterThatIsAlwaysFalseKeepsNothing() {
        ParquetLogFile file = open(write(BOTH, List.of(numbered(1))));
        assertThat(drain(file.adds(file.all(), FileFilter.of(Expressions.parse("false"), PROTOCOL, TABLE), true)))
                .isEmpty();
    }

    @Test
    void aMalformedPartitionValueRulesNothingOut() {
        ParquetLogFile file = open(write(
                CheckpointFormat.CLASSIC,
                List.of(add("a").partitionValues(StringMap.of("p", "one")).build())));
        FileFilter filter = FileFilter.of(Expressions.parse("p = 1"), PROTOCOL, TABLE);
        assertThat(drain(file.adds(file.all(), filter, true)))
                .extracting(AddFile::getPath)
                .containsExactly("a");
    }

    private static AddFile numbered(int i) {
        AddFile.Builder add = add("file-" + i).partitionValues(StringMap.of("p", Integer.toString(i % 4)));
        String at = "\"at\":\"" + (1950 + i % 100) + "-06-01T00:00:00.000Z\"";
        if (i % 50 != 0) {
            add.stats("{\"numRecords\":10,\"minValues\":{\"id\":" + i * 10 + "," + at + "},\"maxValues\":{\"id\":"
                    + (i * 10 + 9) + "," + at + "},\"nullCount\":{\"id\":" + i % 2 + "}}");
        }
        return add.build();
    }

    private static Binary bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return Binary.fromConstantByteArray(bytes);
    }
}
