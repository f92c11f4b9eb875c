package dev.deltalog.runtime.internal.txn.manifest;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.txn.LikelyPartitions;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Where a table's symlink manifests lie and what they say, as Delta Spark writes them. */
final class ManifestFormat {
    static final String FOLDER = "_symlink_format_manifest";
    static final String FILE = "manifest";

    /** Hive escapes these in a directory's name, and the control characters. */
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007f";

    private static final Pattern SCHEME = Pattern.compile("^\\w+:/+");

    private final TableState state;
    private final List<TableColumn> columns;

    ManifestFormat(TableState state) {
        this.state = state;
        this.columns = TableLayout.of(state.protocol(), state.metadata()).partitionColumns();
    }

    static Path folderOf(TableContext table) {
        return new Path(table.root(), FOLDER);
    }

    /** The directory of a partition's manifest, from the folder. It is empty if the table has no partition columns. */
    String directory(StringMap partitionValues) {
        return columns.stream()
                .map(column -> escape(column.logicalPath().get(0)) + "="
                        + escape(Objects.requireNonNullElse(
                                PartitionText.lookUp(partitionValues, column), PartitionText.HIVE_NULL)))
                .collect(Collectors.joining("/"));
    }

    /** A file's line is its location, which is not escaped. */
    String line(FileAction file) {
        return LogPaths.resolve(state.table().root(), file.getPath()).toString();
    }

    /** Lines are compared by the sum of these, in any order. Writers of one table differ in the scheme, as s3 and s3a. */
    static long hash(String line) {
        return Fingerprint.of(SCHEME.matcher(line).replaceFirst("/")).low();
    }

    /** Keeps at least the files of these directories. Empty if they may be anywhere. */
    Optional<FileFilter> filter(Set<String> directories) {
        LikelyPartitions partitions = new LikelyPartitions(state);
        // The name for null can also be a string's own value, so such a level says nothing.
        directories.forEach(directory ->
                partitions.add(LogPaths.encode(directory.replace("=" + PartitionText.HIVE_NULL, "")), null));
        return partitions.filter();
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || ESCAPED.indexOf(c) >= 0) {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
