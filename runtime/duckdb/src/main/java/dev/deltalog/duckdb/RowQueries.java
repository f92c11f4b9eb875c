package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.datafiles.DataFileStore;
import dev.deltalog.runtime.datafiles.FileLayout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the queries that read a snapshot's data files. It is thread-safe. */
final class RowQueries {
    private final Snapshot snapshot;
    private final ReadSpec spec;
    private final boolean knowsZone;
    private final DataFileStore store;
    private final long temporarySpace;

    /**
     * @param knowsZone whether the spec has the writers' zone
     * @param temporarySpace the most bytes that one query may fetch to local disk
     */
    RowQueries(Snapshot snapshot, ReadSpec spec, boolean knowsZone, long temporarySpace) {
        this.snapshot = snapshot;
        this.spec = spec;
        this.knowsZone = knowsZone;
        this.store = DataFileStore.of(snapshot);
        this.temporarySpace = temporarySpace;
    }

    DataFileStore store() {
        return store;
    }

    /** A column of the table under its name, whether the files or the log hold its values. */
    String column(LayoutGroup group, StructField field, RowForm form) {
        return valueOf(group, field, form) + " AS " + Sql.name(form.nameOf(field));
    }

    private String valueOf(LayoutGroup group, StructField field, RowForm form) {
        Optional<String> refusal = refusal(field, form);
        if (refusal.isPresent()) {
            return Sql.cast(Sql.failure(refusal.get()), "VARCHAR");
        }
        if (!isPartition(field)) {
            return group.column(field, form);
        }
        if (!knowsZone && dependsOnZone(group, field)) {
            return Sql.cast(
                    Sql.failure(
                            "Column '" + field.getName() + "' has partition values without a time zone, which the log"
                                    + " does not record. Give the writers' zone with --zone or inZone, such as UTC"),
                    Scalars.typeName(field.getType()).orElseThrow());
        }
        String value = group.perFile(file -> spec.partitionValues(file).get(field.getName()), field.getType());
        return new ColumnConversion(field.getName(), form, false)
                .convert(value, field.getType(), field.declaredType(), 0);
    }

    private boolean dependsOnZone(LayoutGroup group, StructField partition) {
        if (partition.getType().valueClass() != ValueClass.INSTANT) {
            return false;
        }
        ReadSpec elsewhere = spec.withWriterZone(ZoneOffset.ofHours(1));
        return group.files().stream()
                .anyMatch(file -> !Objects.equals(
                        spec.partitionValues(file).get(partition.getName()),
                        elsewhere.partitionValues(file).get(partition.getName())));
    }

    Optional<String> refusal(StructField field, RowForm form) {
        return ColumnConversion.obstacle(field, form)
                .or(() -> Optional.of("the type " + field.getType() + " in a partition value")
                        .filter(unused -> isPartition(field)
                                && Scalars.typeName(field.getType()).isEmpty()))
                .map(obstacle -> "Column '" + field.getName() + "' has " + obstacle
                        + ", which DuckDB cannot read as Spark does");
    }

    private boolean isPartition(StructField field) {
        return spec.getPartitionSchema().field(field.getName()).isPresent();
    }

    /** The rows that are not deleted. */
    String live(List<AddFile> files, Function<LayoutGroup, List<String>> columns, Workspace workspace)
            throws SQLException {
        return select(files, true, columns, workspace);
    }

    /** The same with the deleted rows. */
    String all(List<AddFile> files, Function<LayoutGroup, List<String>> columns, Workspace workspace)
            throws SQLException {
        return select(files, false, columns, workspace);
    }

    private String select(
            List<AddFile> files, boolean skipsDeleted, Function<LayoutGroup, List<String>> columns, Workspace workspace)
            throws SQLException {
        Map<AddFile, Path> paths = onLocalDisk(files, workspace);
        List<String> queries = new ArrayList<>();
        for (Map.Entry<FileLayout, List<AddFile>> layout :
                store.groupByLayout(files).entrySet()) {
            for (Map.Entry<Boolean, List<AddFile>> part : layout.getValue().stream()
                    .collect(Collectors.groupingBy(
                            file -> skipsDeleted && file.getDeletionVector().isPresent()))
                    .entrySet()) {
                LayoutGroup group = new LayoutGroup(layout.getKey(), part.getValue());
                queries.add(group.select(
                        columns.apply(group),
                        file -> Objects.requireNonNull(paths.get(file)),
                        part.getKey() ? snapshot.deletionVectors()::deletedRows : null,
                        workspace));
            }
        }
        if (queries.isEmpty()) {
            LayoutGroup none = new LayoutGroup(new FileLayout(List.of(), StructType.of(), false, false), List.of());
            return "SELECT " + String.join(", ", columns.apply(none)) + " FROM range(0)";
        }
        return String.join(" UNION ALL ", queries);
    }

    @SuppressWarnings("IdentityHashMapUsage") // Hashing an add would read all of its statistics.
    private Map<AddFile, Path> onLocalDisk(List<AddFile> files, Workspace workspace) {
        Map<AddFile, Path> paths = new IdentityHashMap<>();
        List<AddFile> elsewhere = new ArrayList<>();
        for (AddFile file : files) {
            // DuckDB's patterns take a backslash for a separator everywhere.
            Optional<Path> local = store.localPath(file)
                    .filter(path -> File.separatorChar != '/' || path.toString().indexOf('\\') < 0);
            paths.put(file, local.orElseGet(workspace::newFile));
            if (local.isEmpty()) {
                elsewhere.add(file);
            }
        }
        long bytes = elsewhere.stream().mapToLong(AddFile::getSize).sum();
        if (bytes > temporarySpace) {
            throw new DeltaLogException(
                    "The " + elsewhere.size() + " files to fetch have " + bytes + " bytes, but the temporary space is "
                            + temporarySpace + " bytes. Filter the scan, or allow more space");
        }
        store.fetch(elsewhere, (file, content) -> Files.copy(content, Objects.requireNonNull(paths.get(file))));
        return paths;
    }
}
