package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.suites.serialization.SampleTable;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadSpecTest {
    private static final StructType SCHEMA = StructType.of(
            StructField.of("at", PrimitiveType.TIMESTAMP).withColumnMapping(1, "col-1"),
            widened(StructField.of("id", PrimitiveType.LONG).withColumnMapping(2, "col-2"), """
                    [{"fromType":"short","toType":"integer"},{"fromType":"integer","toType":"long"}]"""),
            StructField.of(
                            "s",
                            StructType.of(widened(
                                    StructField.of(
                                                    "m",
                                                    MapType.of(
                                                            PrimitiveType.STRING, ArrayType.of(PrimitiveType.DOUBLE)))
                                            .withColumnMapping(4, "col-4"),
                                    """
                                    [{"fromType":"float","toType":"double","fieldPath":"value.element"}]""")))
                    .withColumnMapping(3, "col-3"));

    @TempDir
    Path root;

    @Test
    void tellsHowToReadAMappedAndWidenedTable() {
        ReadSpec spec = spec(LogBuilder.protocol("columnMapping", "typeWidening"));
        AddFile file =
                LogBuilder.add("a%20b.parquet").withPartitionValues(StringMap.of("col-1", "2025-03-01 09:00:00"));

        assertThat(spec.getColumnMappingMode()).isEqualTo(ColumnMappingMode.ID);
        assertThat(spec.getSchema()).isEqualTo(SCHEMA);
        assertThat(spec.getPartitionSchema().fieldNames()).containsExactly("at");
        assertThat(spec.getDataSchema().fieldNames()).containsExactly("id", "s");
        assertThat(spec.getPhysicalSchema().fieldNames()).containsExactly("col-2", "col-3");
        assertThat(spec.getPhysicalSchema().getFields().get(1).columnId()).contains(3L);
        assertThat(spec.formerTypes())
                .isEqualTo(Map.of(
                        List.of("col-2"), List.of(PrimitiveType.SHORT, PrimitiveType.INTEGER),
                        List.of("col-3", "col-4", "value", "element"), List.of(PrimitiveType.FLOAT)));
        assertThat(spec.location(file).toUri().getPath()).isEqualTo(root + "/100% t/a b.parquet");
        assertThat(spec.withWriterZone(ZoneId.of("Asia/Tokyo")).partitionValues(file))
                .isEqualTo(Map.of("at", Instant.parse("2025-03-01T00:00:00Z")));
    }

    @Test
    void propertiesCountOnlyIfTheProtocolSupportsThem() {
        ReadSpec spec = spec(LogBuilder.protocol("typeWidening"));

        assertThat(spec.getColumnMappingMode()).isEqualTo(ColumnMappingMode.NONE);
        assertThat(spec.getPhysicalSchema().fieldNames()).containsExactly("id", "s");
        assertThat(spec.hasRowIds()).isFalse();
        assertThatThrownBy(() -> spec.rowId(LogBuilder.add("a"), 0, null)).hasMessageContaining("not enabled");
    }

    @Test
    void anUnknownReaderFeatureIsRefused() {
        assertThatThrownBy(() -> spec(LogBuilder.protocol("fromTheFuture")))
                .isInstanceOf(UnsupportedTableException.class);
    }

    @Test
    void givesDeletedRowsAndRowIds() {
        Snapshot snapshot = Logs.open(root)
                .createTable(StructType.fromSql("id BIGINT"))
                .setProperty("delta.enableRowTracking", "true")
                .addFeature("rowTracking")
                .add(LogBuilder.add("a").withStats("{\"numRecords\":10}"))
                .commit("CREATE TABLE")
                .snapshot()
                .newTransaction()
                .add(LogBuilder.add("b").withStats("{\"numRecords\":10}"))
                .commit("WRITE")
                .snapshot();
        ReadSpec spec = snapshot.scan().readSpec();
        AddFile second = snapshot.files()
                .filter(file -> file.getPath().equals("b"))
                .toList()
                .get(0);
        AddFile thinned = second.withDeletionVector(snapshot.deletionVectors().write(RowIndexes.of(1, 4)));

        assertThat(spec.deletionVectors(Logs.CONFIGURATION).deletedRows(thinned))
                .isEqualTo(RowIndexes.of(1, 4));
        assertThat(spec.getRowIdColumn().orElseThrow()).startsWith("_row-id-col-");
        assertThat(spec.getRowCommitVersionColumn().orElseThrow()).startsWith("_row-commit-version-col-");
        assertThat(spec.rowId(second, 3, null)).isEqualTo(13);
        assertThat(spec.rowId(second, 3, 2L)).isEqualTo(2);
        assertThat(spec.rowCommitVersion(second, null)).isEqualTo(1);
        assertThat(spec.rowCommitVersion(second, 0L)).isZero();
        assertThatThrownBy(() -> spec.rowId(LogBuilder.add("c"), 0, null)).hasMessageContaining("lacks its baseRowId");
    }

    @Test
    void aFileWithAbsolutePathsIsFoundFromAnyRoot() {
        Snapshot snapshot = SampleTable.create(root.resolve("100% t"), 2, false);
        AddFile file = LogBuilder.add("p=a%20b/c+d%25.parquet")
                .withDeletionVector(snapshot.deletionVectors().write(RowIndexes.of(1)));
        ReadSpec elsewhere =
                SampleTable.create(root.resolve("other"), 2, false).scan().readSpec();

        AddFile absolute = FileLocations.withAbsolutePaths(snapshot.getTableRoot(), file);

        assertThat(elsewhere.location(absolute))
                .isEqualTo(snapshot.scan().readSpec().location(file));
        assertThat(elsewhere.deletionVectors(Logs.CONFIGURATION).deletedRows(absolute))
                .isEqualTo(RowIndexes.of(1));
    }

    private ReadSpec spec(Protocol protocol) {
        Metadata metadata = LogBuilder.METADATA
                .withSchemaString(SCHEMA.toJson())
                .withPartitionColumns(List.of("at"))
                .withConfiguration(StringMap.of("delta.columnMapping.mode", "id", "delta.enableRowTracking", "true"));
        return new LogBuilder(root.resolve("100% t"))
                .commit(protocol, metadata)
                .log()
                .snapshot()
                .scan()
                .readSpec();
    }

    private static StructField widened(StructField field, String changes) {
        return field.withMetadata("delta.typeChanges", JsonValue.parse(changes));
    }
}
