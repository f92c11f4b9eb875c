package dev.deltalog.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** How a writer of the log departs from the plain table of {@link LogWriter}. */
enum Dialect {
    PLAIN,
    /** 44 more columns of text that is not all ASCII, which makes 5 KB of statistics. */
    WIDE_TEXT,
    MAPPED,
    /** Every third file has a deletion vector. */
    VECTORS,
    UNPARTITIONED,
    /** Every optional field is there as null, and {@code commitInfo} comes last. */
    DELTA_RS,
    INFO_LAST,
    ZSTD,
    V2;

    private static final int TEXT_COLUMNS = 44;

    String protocol() {
        return switch (this) {
            case MAPPED -> "{\"protocol\":{\"minReaderVersion\":2,\"minWriterVersion\":5}}\n";
            case VECTORS -> protocolWith("deletionVectors");
            case V2 -> protocolWith("v2Checkpoint");
            default -> LogWriter.PROTOCOL;
        };
    }

    private static String protocolWith(String feature) {
        return "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"" + feature
                + "\"],\"writerFeatures\":[\"" + feature + "\",\"appendOnly\",\"invariants\"]}}\n";
    }

    Map<String, String> properties() {
        return switch (this) {
            case WIDE_TEXT -> Map.of("delta.dataSkippingNumIndexedCols", "-1");
            case MAPPED -> Map.of("delta.columnMapping.mode", "name", "delta.columnMapping.maxColumnId", "11");
            case VECTORS -> Map.of("delta.enableDeletionVectors", "true");
            case ZSTD -> Map.of("delta.parquet.compression.codec", "zstd");
            case V2 -> Map.of("delta.checkpointPolicy", "v2");
            default -> Map.of();
        };
    }

    List<String> textColumns() {
        return IntStream.range(0, this == WIDE_TEXT ? TEXT_COLUMNS : 0)
                .mapToObj(i -> "text_" + i)
                .toList();
    }

    /** The partition column keeps its name, as in a table that turned mapping on later. */
    String physicalName(String column) {
        return this == MAPPED && !column.equals("day")
                ? "col-" + UUID.nameUUIDFromBytes(column.getBytes(UTF_8))
                : column;
    }

    String field(String name, String type, int id) {
        String plain = LogWriter.field(name, type);
        return this != MAPPED
                ? plain
                : plain.replace(
                        "{}",
                        "{\"delta.columnMapping.id\":" + id + ",\"delta.columnMapping.physicalName\":\""
                                + physicalName(name) + "\"}");
    }

    boolean hasInfoLast() {
        return this == INFO_LAST || this == DELTA_RS;
    }

    /** The members that an add, and later its remove, end with. */
    String lastMembers(long file) {
        if (this == DELTA_RS) {
            return ",\"tags\":null,\"deletionVector\":null,\"baseRowId\":null,\"defaultRowCommitVersion\":null";
        }
        return this != VECTORS || file % 3 != 0
                ? ""
                : String.format(
                        Locale.ROOT,
                        ",\"deletionVector\":{\"storageType\":\"u\",\"pathOrInlineDv\":\"%020d\",\"offset\":1,\"sizeInBytes\":40,\"cardinality\":4}",
                        file);
    }
}
