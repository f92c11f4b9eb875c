package dev.deltalog.runtime.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.SidecarFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.skipping.FileGroup;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What the tags of a {@code sidecar} action that we wrote say about its adds, so that a filter can skip the file unopened. A bound's
 * key has the column's type in it, because another type would order the same texts differently.
 */
record SidecarTags(String fileName, StringMap tags) implements FileGroup {
    private static final String CHECKSUM = "deltalog.tagsCrc32";
    private static final String ADDS = "deltalog.numAdds";
    private static final String MIN = "deltalog.min.";
    private static final String MAX = "deltalog.max.";

    static SidecarTags of(SidecarFile sidecar) {
        String path = sidecar.getPath();
        return new SidecarTags(
                path.substring(path.lastIndexOf('/') + 1),
                Objects.requireNonNullElse(sidecar.getTags(), StringMap.of()));
    }

    /** Describes the file that the writer has just written. */
    static SidecarTags of(String fileName, ParquetLogWriter writer, long adds, List<TableColumn> partitionColumns) {
        Map<String, String> tags = new LinkedHashMap<>();
        tags.put(ADDS, Long.toString(adds));
        for (TableColumn column : partitionColumns) {
            writer.partitionBounds(column).ifPresent(bounds -> {
                tags.put(key(MIN, column), PartitionText.format(bounds.least(), column));
                tags.put(key(MAX, column), PartitionText.format(bounds.greatest(), column));
            });
        }
        tags.put(CHECKSUM, checksum(fileName, tags));
        return new SidecarTags(fileName, StringMap.copyOf(tags));
    }

    /** Whether a checksum confirms the tags. Release 0.2.0 wrote none. */
    boolean isConfirmed() {
        return hasChecksum() && checksum(fileName, tags).equals(tags.get(CHECKSUM));
    }

    boolean hasChecksum() {
        return tags.containsKey(CHECKSUM);
    }

    Optional<Long> adds() {
        return Optional.ofNullable((Long) value(ADDS, PrimitiveType.LONG));
    }

    /** Covers the file's name, the count and the bounds, in any order of the tags. */
    private static String checksum(String fileName, Map<String, ? extends @Nullable String> tags) {
        CRC32 crc = new CRC32();
        crc.update(fileName.getBytes(UTF_8));
        tags.keySet().stream()
                .filter(key -> key.equals(ADDS) || key.startsWith(MIN) || key.startsWith(MAX))
                .sorted()
                .forEach(key -> crc.update(("\0" + key + "\0" + tags.get(key)).getBytes(UTF_8)));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** The number of adds, if confirmed tags show that the filter rules out all of them. */
    Optional<Long> addsSkippedBy(FileFilter filter) {
        return adds().filter(adds -> isConfirmed() && (adds == 0 || !filter.mayMatchPartitions(this)));
    }

    @Override
    public @Nullable Bounds partitionValues(TableColumn column) {
        Object least = value(key(MIN, column), column.type());
        Object greatest = value(key(MAX, column), column.type());
        return least == null || greatest == null || TypedValues.compare(least, greatest) > 0
                ? null
                : new Bounds(least, greatest);
    }

    @Override
    public @Nullable Bounds statistic(StatsField field, TableColumn column) {
        return null;
    }

    private @Nullable Object value(String key, DataType type) {
        String text = tags.get(key);
        return text == null ? null : TypedValues.parse(text, type);
    }

    private static String key(String bound, TableColumn column) {
        return bound + column.type() + "." + column.physicalPath().get(0);
    }
}
