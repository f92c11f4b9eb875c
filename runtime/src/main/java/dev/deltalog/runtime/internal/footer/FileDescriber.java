package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.footer.StoredColumn.Shape;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.StatsColumns;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.StatsWriter;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns the footers of one table's data files into adds. It is immutable. */
public final class FileDescriber {
    private final Path root;
    private final List<TableColumn> partitionColumns;
    private final PhysicalSchema schema;
    final SchemaCheck check;
    final List<TableColumn> leaves;
    final List<TableColumn> indexed;

    /** The leaves that are {@code NOT NULL}, with all the structs around them. */
    private final List<TableColumn> neverNull;

    private final int prefixLength;

    public FileDescriber(Path root, Protocol protocol, Metadata metadata) {
        TableDefinition table = new TableDefinition(protocol, metadata);
        this.root = root;
        TableLayout layout = TableLayout.of(protocol, metadata);
        this.partitionColumns = layout.partitionColumns();
        this.schema = new PhysicalSchema(table);
        this.check = new SchemaCheck(table, schema);
        this.leaves = layout.leafColumns().stream()
                .filter(column -> !column.partition() && column.type() != PrimitiveType.VOID)
                .toList();
        Set<List<String>> withStats =
                StatsColumns.leaves(table).map(SchemaField::path).collect(Collectors.toSet());
        this.indexed = leaves.stream()
                .filter(column -> withStats.contains(column.logicalPath()))
                .toList();
        this.neverNull = leaves.stream()
                .filter(column -> table.atPhysicalPath(column.physicalPath())
                        .filter(SchemaField::isNeverNull)
                        .isPresent())
                .toList();
        TableProperty length = TableProperty.DATA_SKIPPING_STRING_PREFIX_LENGTH;
        this.prefixLength =
                Math.toIntExact(length.number(length.orDefault(metadata)).orElseThrow());
    }

    public PhysicalSchema schema() {
        return schema;
    }

    /** The columns that the table wants statistics of. */
    public List<TableColumn> indexed() {
        return indexed;
    }

    public List<TableColumn> partitionColumns() {
        return partitionColumns;
    }

    /**
     * Fails with the file and the column if the file does not fit the table.
     *
     * @param partitionValues as the log will hold them
     */
    public AddFile describe(Footer footer, StringMap partitionValues) {
        return describe(footer, partitionValues, hazard -> {
            throw new DeltaLogException(hazard);
        });
    }

    /** The same, but what only some readers fail on goes to {@code onHazard}, and does not refuse the file. */
    public AddFile describe(Footer footer, StringMap partitionValues, Consumer<String> onHazard) {
        Map<List<String>, StoredColumn> stored = check.match(footer, onHazard);
        for (TableColumn column : neverNull) {
            Long nulls = statsOf(column, stored, footer).nulls();
            StoredColumn found = stored.get(column.logicalPath());
            if (nulls == null && found != null && found.shape() == Shape.LEAF) {
                nulls = footer.readNullCount(found.field());
            }
            if (nulls != null && nulls > 0) {
                throw SchemaCheck.misfit(
                        footer, "column '" + column + "' is NOT NULL, but null in " + nulls + " of the file's rows");
            }
        }
        for (TableColumn column : partitionColumns) {
            checkPartition(column, PartitionText.lookUp(partitionValues, column), stored, footer);
        }
        StoredFile file = footer.file();
        if (file.name().contains(":") && "file".equals(file.directory().toUri().getScheme())) {
            throw new DeltaLogException(
                    file + ": Hadoop, and so Spark, cannot open a local file with a colon in its name. Rename it");
        }
        return AddFile.builder()
                .path(LogPaths.encode(root, file.path()))
                .partitionValues(partitionValues)
                .size(file.size())
                .modificationTime(file.modificationTime())
                .dataChange(true)
                .stats(stats(TrustedWriter.statisticsOf(footer).isEmpty() ? List.of() : indexed, stored, footer))
                .build();
    }

    /** Why an add has no bounds at all, if the table asks for some. Only then is the footer needed. */
    public Optional<String> whyNoBounds(AddFile add, Supplier<Footer> footer) {
        return lacksBounds(add) ? Optional.of(TrustedWriter.whyNoBounds(footer.get())) : Optional.empty();
    }

    public boolean lacksBounds(AddFile add) {
        String stats = add.getStats().orElse("");
        return Stream.of(StatsField.MIN_VALUES, StatsField.MAX_VALUES)
                        .noneMatch(field -> stats.contains('"' + field.wireName() + '"'))
                && indexed.stream().anyMatch(column -> TypeKind.of(column.type()) == TypeKind.SKIPPABLE);
    }

    String stats(List<TableColumn> columns, Map<List<String>, StoredColumn> stored, Footer footer) {
        StatsWriter writer = new StatsWriter(prefixLength);
        for (TableColumn column : columns) {
            LeafStats stats = statsOf(column, stored, footer);
            if (!column.isCollated()) {
                writer.min(column, stats.min());
                writer.max(column, stats.max());
            }
            if (stats.nulls() != null) {
                writer.nullCount(column, stats.nulls());
            }
        }
        return writer.toJson(footer.rowCount(), true);
    }

    private static LeafStats statsOf(TableColumn column, Map<List<String>, StoredColumn> stored, Footer footer) {
        StoredColumn found = stored.get(column.logicalPath());
        if (found == null || found.leafType().equals(Optional.of(PrimitiveType.VOID))) {
            return new LeafStats(null, null, footer.rowCount());
        }
        // Below a repeated field, a footer counts elements and not rows.
        return found.shape() == Shape.LEAF ? LeafStats.of(footer, found.field(), column.type()) : LeafStats.UNKNOWN;
    }

    /**
     * Readers ignore a partition column in the file, so a file in the wrong partition would change silently. A bound is not a value:
     * it may be cut short, or span a whole enum.
     */
    private static void checkPartition(
            TableColumn column, @Nullable String text, Map<List<String>, StoredColumn> stored, Footer footer) {
        // A time without a zone may stand for any instant.
        if (TypedValues.isInstant(column.type()) || column.isCollated()) {
            return;
        }
        Object value = PartitionText.parse(text, column);
        LeafStats own = statsOf(column, stored, footer);
        // The log cannot tell an empty string from null.
        Object sought = value == null && column.type() == PrimitiveType.STRING ? "" : value;
        Object min = own.min();
        Object max = own.max();
        boolean outside = sought == null
                ? min != null || max != null
                : (min != null && TypedValues.compare(sought, min) < 0)
                        || (max != null && TypedValues.compare(sought, max) > 0);
        boolean mayBeAllNull = own.nulls() == null || own.nulls() == footer.rowCount();
        if (outside && !(value == null && mayBeAllNull)) {
            throw SchemaCheck.misfit(
                    footer,
                    "its partition has " + column + " = " + (text == null ? "null" : Texts.quote(text))
                            + ", but its own column of that name holds values"
                            + (min == null ? "" : " from " + Texts.quote(min.toString()))
                            + (max == null ? "" : " up to " + Texts.quote(max.toString())));
        }
    }
}
