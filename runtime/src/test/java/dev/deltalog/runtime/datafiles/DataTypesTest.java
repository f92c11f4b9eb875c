package dev.deltalog.runtime.datafiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each entry of the registry of types is complete, and a value of it passes through every layer. */
class DataTypesTest {
    private static final Configuration HADOOP = new Configuration(false);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void itsNamesLeadBackToIt(PrimitiveType type) {
        assertThat(DataType.fromJson(type.toJson())).isSameAs(type);
        assertThat(DataType.fromSql(type.toSql())).isSameAs(type);
    }

    @ParameterizedTest
    @EnumSource
    void aColumnOfItTurnsItsFeatureOn(PrimitiveType type) {
        log().createTable(StructType.fromSql("id BIGINT").add("x", type)).commit("CREATE TABLE");

        assertThat(log().snapshot().getFeatures().getActive())
                .containsAll(type.feature().stream().toList());
    }

    @ParameterizedTest
    @EnumSource
    void eachWideningKeepsTheValue(PrimitiveType type) {
        Stream.of(PrimitiveType.values())
                .filter(type::widensTo)
                .forEach(wider -> assertThat(TypedValues.convert(sample(type), wider))
                        .isInstanceOf(wider.valueClass().javaClass()));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"VARIANT", "VOID"})
    void aValuePassesThroughAFooterAPartitionStatisticsAndACheckpoint(PrimitiveType type) throws IOException {
        Object value = sample(type);
        assertThat(value).isInstanceOf(type.valueClass().javaClass());
        Transaction create = log().createTable(StructType.of().add("x", type).add("p", type), "p")
                .setProperty("delta.checkpoint.writeStatsAsStruct", "true")
                .setProperty("delta.checkpoint.writeStatsAsJson", "false");
        DataFiles files = DataFiles.of(create);
        var file = SampleFile.of(files.parquetSchema().getType(0) + ";").writeTo(folder.resolve("f"));
        assertThat(DataFiles.schemaOf(HADOOP, file)).isEqualTo(StructType.of().add("x", type));
        FileStatistics written = FileStatistics.builder(create.getMetadata())
                .numRecords(1)
                .min("x", value)
                .max("x", value)
                .build();
        create.add(files.describe(file, Map.of("p", value)).withStats(written.toJson()))
                .vouchForFiles()
                .commit("CREATE TABLE");
        log().snapshot().checkpoint();
        Files.delete(folder.resolve("_delta_log/00000000000000000000.json"));
        Files.deleteIfExists(folder.resolve("_delta_log/00000000000000000000.crc"));

        Snapshot snapshot = log().snapshot();
        List<AddFile> kept = snapshot.scan()
                .filter(Expressions.column("x")
                        .eq(value)
                        .and(Expressions.column("p").eq(value)))
                .files()
                .toList();
        assertThat(kept).hasSize(1);
        assertThat(PartitionValues.of(snapshot).read(kept.get(0)).get("p")).isEqualTo(value);
        assertThat(FileStatistics.of(snapshot, kept.get(0)).orElseThrow().min("x"))
                .isEqualTo(written.min("x"));
        assertThat(written.min("x").isPresent()).isEqualTo(type.valueClass() != ValueClass.BYTES);
    }

    @Test
    void aTimestampIsCountedToTheEndsOfItsRange() {
        for (long nanos : new long[] {Long.MIN_VALUE, -1, 0, Long.MAX_VALUE}) {
            assertThat(TimePrecision.NANOSECOND.ticks(Instant.EPOCH.plusNanos(nanos)))
                    .isEqualTo(nanos);
        }
        assertThat(TimePrecision.MICROSECOND.fault(Instant.parse("+300000-01-01T00:00:00Z")))
                .contains("is beyond a 64-bit count of microseconds");
    }

    @Test
    void nanosecondTimestampsAreRefusedUntilTheProtocolAcceptsThem() throws IOException {
        StructType schema = StructType.of().add("at", DataType.fromJson("\"timestamp_nanos\""));
        assertThatThrownBy(() -> log().createTable(schema).commit("CREATE TABLE"))
                .hasMessageContaining("unknown type 'timestamp_nanos'");

        log().createTable(StructType.fromSql("id BIGINT")).commit("CREATE TABLE");
        Files.writeString(folder.resolve("_delta_log/00000000000000000001.json"), """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":%1$s,"writerFeatures":%1$s}}
                """.formatted(
                        "[\"timestampNanos\",\"timestampNtz\"]"));
        assertThatThrownBy(() -> log().snapshot().files().toList())
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("timestampNanos");
    }

    private DeltaLog log() {
        return DeltaLog.forTable(HADOOP, folder.toString());
    }

    /** A timestamp uses the last digit that its type has. */
    private static Object sample(PrimitiveType type) {
        Instant time =
                Instant.parse("2025-03-01T00:00:00Z").plus(1, type.timeUnit().orElse(ChronoUnit.DAYS));
        return switch (type.valueClass()) {
            case STRING -> "é";
            case LONG -> Long.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case SHORT -> Short.MAX_VALUE;
            case BYTE -> Byte.MAX_VALUE;
            case FLOAT -> 1.5f;
            case DOUBLE -> 0.1;
            case BOOLEAN -> true;
            case BYTES -> new byte[] {'a'};
            case LOCAL_DATE -> LocalDate.of(2025, 3, 1);
            case INSTANT -> time;
            case LOCAL_DATE_TIME -> LocalDateTime.ofInstant(time, ZoneOffset.UTC);
            case BIG_DECIMAL, NONE -> throw new AssertionError(type + " needs a class for its values");
        };
    }
}
