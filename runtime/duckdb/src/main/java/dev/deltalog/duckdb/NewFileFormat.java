package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileTag;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.datafiles.DataFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** What a table wants of its new data files, as DuckDB's {@code COPY} is told it. */
final class NewFileFormat {
    /** Iceberg reserves these field ids for row ids and row commit versions. */
    private static final int ICEBERG_ROW_ID = 2_147_483_540;

    private static final int ICEBERG_ROW_COMMIT_VERSION = 2_147_483_539;

    /** Spark takes early dates for ambiguous, and may shift or refuse them, unless the footer names a version that has the new calendar. */
    private static final String NEW_CALENDAR = "KV_METADATA {'org.apache.spark.version': '3.1.0'}";

    private final List<StructField> columns;
    private final String options;
    private final Optional<String> icebergVersion;

    /** Fails for a table that no file can be written for. */
    NewFileFormat(Snapshot snapshot, ReadSpec spec) {
        RowForm form = RowForm.ofFiles(spec);
        GroupType schema = DataFiles.of(snapshot).parquetSchema();
        Map<String, StructField> byName =
                spec.getSchema().getFields().stream().collect(Collectors.toMap(form::nameOf, field -> field));
        this.columns = schema.getFields().stream()
                .map(column -> Objects.requireNonNull(byName.get(column.getName())))
                .toList();

        List<String> ids = new ArrayList<>(fieldIds(schema).toList());
        if (snapshot.getFeatures().getActive().contains("icebergCompatV3")) {
            spec.getRowIdColumn().ifPresent(name -> ids.add(Sql.text(name) + ": " + ICEBERG_ROW_ID));
            spec.getRowCommitVersionColumn()
                    .ifPresent(name -> ids.add(Sql.text(name) + ": " + ICEBERG_ROW_COMMIT_VERSION));
        }
        this.icebergVersion = Stream.of("2", "3")
                .filter(version -> snapshot.getFeatures().getActive().contains("icebergCompatV" + version))
                .findFirst();
        String codec = snapshot.getProperties().getCompressionCodec();
        this.options = "FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB', " + NEW_CALENDAR
                + ", COMPRESSION " + Sql.text(codec.equals("none") ? "uncompressed" : codec)
                + (ids.isEmpty() ? "" : ", FIELD_IDS {" + String.join(", ", ids) + "}");
    }

    /** The table's columns that a file holds, in its order. */
    List<StructField> columns() {
        return columns;
    }

    /** Spark takes a file without this tag for one that Iceberg cannot read, and its upgrade rewrites it. */
    AddFile tagged(AddFile file) {
        return icebergVersion
                .map(version -> file.withTags(StringMap.of(FileTag.ICEBERG_COMPAT_VERSION.name(), version)))
                .orElse(file);
    }

    /** DuckDB's dictionaries take -0.0 for 0.0. */
    String options(boolean hasNegativeZero) {
        return options + (hasNegativeZero ? ", DICTIONARY_SIZE_LIMIT 0" : "");
    }

    private static Stream<String> fieldIds(GroupType group) {
        LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
        boolean isCollection = LogicalTypeAnnotation.listType().equals(annotation)
                || LogicalTypeAnnotation.mapType().equals(annotation);
        return (isCollection ? group.getType(0).asGroupType() : group)
                .getFields().stream().flatMap(NewFileFormat::entry);
    }

    private static Stream<String> entry(Type field) {
        String ids = Sql.list(Stream.concat(
                Stream.ofNullable(field.getId()).map(id -> "__duckdb_field_id: " + id.intValue()),
                field.isPrimitive() ? Stream.empty() : fieldIds(field.asGroupType())));
        return ids.isEmpty() ? Stream.empty() : Stream.of(Sql.text(field.getName()) + ": {" + ids + "}");
    }
}
