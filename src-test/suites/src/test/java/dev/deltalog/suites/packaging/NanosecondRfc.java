package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.datafiles.SampleFile;
import dev.deltalog.runtime.internal.parquet.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;

/** The protocol's RFC for nanosecond timestamps, which no release ships: an entry for each of its types, and their feature. */
final class NanosecondRfc {
    private static final String TYPES = """
            /** A point in time, to the nanosecond, as an {@code Instant}. */
            TIMESTAMP_NANOS(TypeSpec.instants(ChronoUnit.NANOS).feature("timestampNanos")),
            /** A wall-clock time in no zone, to the nanosecond, as a {@code LocalDateTime}. */
            TIMESTAMP_NANOS_NTZ(TypeSpec.wallClockTimes(ChronoUnit.NANOS).feature("timestampNanos")),
            """;
    private static final String FEATURE = """
            TIMESTAMP_NANOS(readerFeature("timestampNanos").needs(TIMESTAMP_NTZ)),
            """;

    /** 2025-03-01T00:00:00.123456789Z. */
    private static final long NANOS = 1_740_787_200_123_456_789L;

    private NanosecondRfc() {}

    /** The manual's steps for a type and a feature. */
    static void apply(ProjectCopy project) throws IOException {
        insert(
                project.root().resolve("model/src/main/java/dev/deltalog/model/types/PrimitiveType.java"),
                TYPES,
                "/** Semi-structured data.");
        insert(
                project.root().resolve("runtime/src/main/java/dev/deltalog/runtime/internal/protocol/Feature.java"),
                FEATURE,
                "V2_CHECKPOINT(");
    }

    /** Uses the types through the jar of the changed project, in a new table. */
    static void check(ProjectCopy project, Path table) throws IOException, InterruptedException {
        for (int file = 0; file < 2; file++) {
            long first = NANOS + file * 1_000_000_000L;
            SampleFile.of("optional int64 at (TIMESTAMP(NANOS,true)); optional int64 wall (TIMESTAMP(NANOS,false));")
                    .row(row -> row.append("at", first).append("wall", first))
                    .row(row -> row.append("at", first + 1).append("wall", first + 1))
                    .writeTo(table.resolve("f" + file));
        }

        String state = """
                partition: {p=2025-03-01T00:00:00.123456789Z, q=2025-03-01T00:00:00.123456789}
                bounds: 2025-03-01T00:00:00.123Z 2025-03-01T00:00:00.123
                p = '2025-03-01T00:00:00.123456789Z': [f0]
                q > '2025-03-01 00:00:00.123456789': [f1]
                at = '2025-03-01T00:00:00.123456790Z': [f0]
                wall >= '2025-03-01 00:00:00.125': [f1]
                at < '2025-03-01 00:00:00.123': []
                """;

        assertThat(project.run(ProjectCopy.program("Nanos"), table))
                .isEqualToNormalizingNewlines("""
                        footer: at TIMESTAMP_NANOS, wall TIMESTAMP_NANOS_NTZ
                        to write: optional int64 at (TIMESTAMP(NANOS,true))
                        features: [timestampNanos, timestampNtz]
                        logged: 2025-03-01T00:00:00.123456789Z, 2025-03-01 00:00:00.123456789
                        the year 2263: is beyond a 64-bit count of nanoseconds
                        """ + state + "from the checkpoint alone\n" + state);
        checkTheTypedColumns(table.resolve("_delta_log/00000000000000000000.checkpoint.parquet"));
    }

    /** Other engines read these columns of a checkpoint, and go by their annotations. */
    private static void checkTheTypedColumns(Path checkpoint) throws IOException {
        List<FileMetaData> footers = new ArrayList<>();
        ForeignFile.editFooter(Files.readAllBytes(checkpoint), footers::add);
        assertThat(footers.get(0).getSchema())
                .filteredOn(field ->
                        field.isSetLogicalType() && field.getLogicalType().isSetTIMESTAMP())
                .extracting(field -> field.getName() + " "
                        + field.getLogicalType().getTIMESTAMP().getUnit().getSetField() + " "
                        + field.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC())
                .containsOnly("p NANOS true", "q NANOS false", "at NANOS true", "wall NANOS false");
        assertThat(footers.get(0).getRow_groups().stream()
                        .flatMap(group -> group.getColumns().stream())
                        .map(column -> column.getMeta_data())
                        .filter(column -> column.getPath_in_schema().contains("partitionValues_parsed")
                                && column.getStatistics().isSetMin_value())
                        .map(column -> ByteBuffer.wrap(column.getStatistics().getMin_value())
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getLong()))
                .containsExactly(NANOS, NANOS);
    }

    private static void insert(Path source, String entries, String before) throws IOException {
        String text = Files.readString(source);
        assertThat(text).containsOnlyOnce(before);
        Files.writeString(source, text.replace(before, entries + before));
    }
}
