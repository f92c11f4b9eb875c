package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.io.Serializable;
import java.net.URI;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a worker needs, besides an {@link AddFile}, to turn a data file into rows of the table. It is immutable, and carries no
 * settings and no credentials.
 */
@DefaultSerializer(KryoValues.class)
public final class ReadSpec implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Wire table;
    private final TableLayout layout;
    private final PartitionValues partitions;
    private final boolean hasRowIds;

    /** Creates the spec of a table with this definition. {@link Scan#readSpec} also checks that the table can be read. */
    public ReadSpec(Path tableRoot, Protocol protocol, Metadata metadata) {
        this(new Wire(tableRoot.toUri().toString(), protocol, metadata, ZoneOffset.UTC.getId()));
    }

    private ReadSpec(Wire table) {
        this.table = table;
        this.layout = TableLayout.of(table.protocol(), table.metadata());
        this.partitions = PartitionValues.of(layout).withWriterZone(ZoneId.of(table.writerZone()));
        this.hasRowIds = Feature.ROW_TRACKING.isSupported(table.protocol())
                && TableProperty.ENABLE_ROW_TRACKING.isTrue(table.metadata());
    }

    /** A copy that reads partition values as {@link PartitionValues#withWriterZone} does. */
    public ReadSpec withWriterZone(ZoneId zone) {
        return new ReadSpec(new Wire(table.tableRoot(), table.protocol(), table.metadata(), zone.getId()));
    }

    /** The table's schema, with its partition columns: that of the rows that the worker makes. */
    public StructType getSchema() {
        return layout.schema();
    }

    /** The columns that come from data files, under their logical names. They match {@link #getPhysicalSchema} by position. */
    public StructType getDataSchema() {
        List<StructField> fields = new ArrayList<>(getSchema().getFields());
        fields.removeAll(getPartitionSchema().getFields());
        return StructType.of(fields);
    }

    /**
     * The columns to read from a data file, at every depth under the names that files use. A column that a file lacks is null.
     * Any other column in a file is to be ignored, even a partition column.
     */
    public StructType getPhysicalSchema() {
        return layout.mapped() ? getDataSchema().toPhysical() : getDataSchema();
    }

    /** The partition columns, under their logical names and in the order of partitioning. */
    public StructType getPartitionSchema() {
        return StructType.of(
                layout.partitionColumns().stream().map(TableColumn::field).toList());
    }

    /** The mode in force. Under {@code ID}, find a column by its {@link StructField#columnId} as the Parquet field id, and otherwise by name. */
    public ColumnMappingMode getColumnMappingMode() {
        return layout.mapped() ? TableProperties.of(table.metadata()).getColumnMappingMode() : ColumnMappingMode.NONE;
    }

    /**
     * The narrower types in which older files may hold a column, oldest first. Convert such values to the column's present type.
     * A key is a path in {@link #getPhysicalSchema}, which enters an array through {@code element}, and a map through {@code key}
     * or {@code value}.
     */
    public Map<List<String>, List<DataType>> formerTypes() {
        Map<List<String>, List<DataType>> former = new LinkedHashMap<>();
        for (SchemaField field : Schemas.fields(getDataSchema(), layout.mapped())) {
            TypeWidening.formerTypesByPart(field.field())
                    .forEach((steps, types) -> former.put(
                            Stream.concat(field.physicalPath().stream(), steps.stream())
                                    .toList(),
                            List.copyOf(types)));
        }
        return Collections.unmodifiableMap(former);
    }

    /** Where the data file is. */
    public Path location(FileAction file) {
        return FileLocations.resolve(tableRoot(), file);
    }

    /** The typed values of the partition columns in every row of the file, as {@link PartitionValues#read(FileAction)} gives them. */
    public Map<String, @Nullable Object> partitionValues(FileAction file) {
        return partitions.read(file);
    }

    /** The reader of the table's deletion vectors. Leave out a file's {@link DeletionVectors#deletedRows deleted rows}. */
    public DeletionVectors deletionVectors(Configuration configuration) {
        return DeletionVectors.forTable(configuration, tableRoot());
    }

    /** Whether row tracking is enabled, so that every row has an id and a commit version. */
    public boolean hasRowIds() {
        return hasRowIds;
    }

    /** The hidden {@code long} column in which a data file may hold the ids of rows that were copied into it. */
    public Optional<String> getRowIdColumn() {
        return hiddenColumn(TableProperty.MATERIALIZED_ROW_ID_COLUMN);
    }

    /** The same for the rows' commit versions. */
    public Optional<String> getRowCommitVersionColumn() {
        return hiddenColumn(TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN);
    }

    /**
     * A row's stable id.
     *
     * @param rowIndex the row's position in the data file, from 0 and counting deleted rows
     * @param stored the row's value in {@link #getRowIdColumn}, or null if it has none or the file lacks that column
     * @throws DeltaLogException unless the table {@link #hasRowIds}
     */
    public long rowId(AddFile file, long rowIndex, @Nullable Long stored) {
        checkHasRowIds();
        return stored != null ? stored : file.getBaseRowId().orElseThrow(() -> untracked(file)) + rowIndex;
    }

    /** The version that last changed a row, given its value in {@link #getRowCommitVersionColumn}. See {@link #rowId}. */
    public long rowCommitVersion(AddFile file, @Nullable Long stored) {
        checkHasRowIds();
        return stored != null ? stored : file.getDefaultRowCommitVersion().orElseThrow(() -> untracked(file));
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("ReadSpec{" + tableRoot() + "}");
    }

    private Path tableRoot() {
        return new Path(URI.create(table.tableRoot()));
    }

    private Optional<String> hiddenColumn(TableProperty name) {
        return hasRowIds ? name.text(table.metadata()) : Optional.empty();
    }

    private void checkHasRowIds() {
        if (!hasRowIds) {
            throw new DeltaLogException("The rows of " + tableRoot() + " have no ids: row tracking is not enabled");
        }
    }

    private CorruptLogException untracked(AddFile file) {
        return new CorruptLogException("Row tracking is enabled in " + tableRoot() + ", but the file " + file.getPath()
                + " lacks its baseRowId or its defaultRowCommitVersion");
    }

    @JsonValue
    Wire wire() {
        return table;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static ReadSpec fromWire(Wire wire) {
        return new ReadSpec(wire);
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(String tableRoot, Protocol protocol, Metadata metadata, String writerZone) implements Serializable {}
}
