package dev.deltalog.runtime.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.internal.parquet.ActionRows;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.parquet.format.CompressionCodec;

/**
 * The columns, the codec and the row order that a table's checkpoint files get. Each file notes them in its footer, so that the
 * next checkpoint knows which files it can keep, and which are in order.
 */
final class CheckpointLayout {
    private static final String LAYOUT_NOTE = "deltalog.layout";
    private static final String VERSION_NOTE = "deltalog.version";

    private final long version;
    private final List<TableColumn> partitionColumns;
    private final ActionRows rows;
    private final RowOrder order;
    private final String digest;

    CheckpointLayout(CheckpointFormat plain, CheckpointContent content) {
        this.version = content.version();
        this.partitionColumns = partitionColumns(content.protocol(), content.metadata());
        this.rows = new ActionRows(withCodec(withColumns(plain, content, partitionColumns), content.metadata()));
        this.order = new RowOrder(partitionColumns);
        List<String> ordering = partitionColumns.stream()
                .map(column -> column.physicalPath() + " " + column.type())
                .toList();
        this.digest = UUID.nameUUIDFromBytes((rows.layout() + ordering).getBytes(UTF_8))
                .toString();
    }

    ActionRows rows() {
        return rows;
    }

    RowOrder order() {
        return order;
    }

    List<TableColumn> partitionColumns() {
        return partitionColumns;
    }

    ParquetLogWriter newFile(OutputStream out) throws IOException {
        ParquetLogWriter writer = new ParquetLogWriter(out, rows);
        writer.note(LAYOUT_NOTE, digest);
        writer.note(VERSION_NOTE, Long.toString(version));
        return writer;
    }

    /** False unless checksums confirm the footer and the tags, so that such a file is written anew, with them. */
    boolean isThatOf(BaseFile file) {
        return file.note(LAYOUT_NOTE).equals(Optional.of(digest))
                && file.asSidecar().stream().map(SidecarTags::of).allMatch(SidecarTags::isConfirmed);
    }

    /** The files with the most rows whose adds, one file after another, are in order. One checkpoint wrote them together. */
    List<BaseFile> longestOrderedRun(List<BaseFile> files) {
        return order.acceptsAnyAdds()
                ? files
                : files.stream()
                        .filter(this::isThatOf)
                        .collect(Collectors.groupingBy(file -> file.note(VERSION_NOTE)))
                        .values()
                        .stream()
                        .max(Comparator.comparingLong(run ->
                                run.stream().mapToLong(BaseFile::rowCount).sum()))
                        .orElse(List.of());
    }

    /** Real logs lack a usable schema at times. They still get checkpoints, in no order. */
    static List<TableColumn> partitionColumns(Protocol protocol, Metadata metadata) {
        try {
            return metadata.getPartitionColumns().isEmpty()
                    ? List.of()
                    : TableLayout.of(protocol, metadata).partitionColumns();
        } catch (DeltaLogException unusableSchema) {
            return List.of();
        }
    }

    private static CheckpointFormat withColumns(
            CheckpointFormat plain, CheckpointContent content, List<TableColumn> partitionColumns) {
        Metadata metadata = content.metadata();
        if (metadata.getSchemaString().isEmpty()) {
            return plain;
        }
        CheckpointFormat format = TableProperty.writesStatsAsJson(metadata) ? plain : plain.withoutStatsAsJson();
        if (TableProperty.writesStatsAsStruct(metadata)) {
            return format.withStatsAsStruct(TableLayout.of(content.protocol(), metadata));
        }
        // A timestamp without a zone has no one typed value, and other readers would trust the one that we chose.
        boolean canBeTyped = !partitionColumns.isEmpty()
                && partitionColumns.stream().noneMatch(column -> TypedValues.isInstant(column.type()));
        return canBeTyped ? format.withTypedPartitionValues(TableLayout.of(content.protocol(), metadata)) : format;
    }

    private static CheckpointFormat withCodec(CheckpointFormat format, Metadata metadata) {
        TableProperty codec = TableProperty.PARQUET_COMPRESSION_CODEC;
        return switch (codec.text(codec.orDefault(metadata)).orElseThrow()) {
            case "none", "uncompressed" -> format.withCodec(CompressionCodec.UNCOMPRESSED);
            case "gzip" -> format.withCodec(CompressionCodec.GZIP);
            case "zstd" -> format.withCodec(CompressionCodec.ZSTD);
            default -> format;
        };
    }
}
