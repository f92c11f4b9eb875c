package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies the rows of a bin to one new file, and proves that the stored file holds the same rows. It is thread-safe. */
final class BinCopier {
    /** Below this size, opening a file a second time costs more than keeping its rows. */
    private static final long SMALL_FILE = 1 << 20;

    private final ReadSpec spec;
    private final RowForm form;
    private final RowQueries rows;
    private final NewFileFormat format;
    private final ColumnStatistics statistics;
    private final List<StructField> hiddenColumns;
    private final String digestAggregates;
    private final String order;

    /** Fails if the table has a column that DuckDB cannot copy. */
    BinCopier(RewritePlanner planner) {
        Snapshot snapshot = planner.getSnapshot();
        ReadSpec zoneless = new ReadSpec(snapshot.getTableRoot(), snapshot.getProtocol(), snapshot.getMetadata());
        this.spec = planner.getZone().map(zoneless::withWriterZone).orElse(zoneless);
        this.form = RowForm.ofFiles(spec);
        // The size of a bin bounds what is fetched.
        this.rows = new RowQueries(snapshot, spec, planner.getZone().isPresent(), Long.MAX_VALUE);
        form.fieldsOf(spec.getDataSchema())
                .forEach(field -> rows.refusal(field, form).ifPresent(reason -> {
                    throw new UnsupportedTableException(
                            Secrets.hidePasswords("Cannot optimize " + snapshot.getTableRoot()) + ". " + reason);
                }));
        this.format = new NewFileFormat(snapshot, spec);
        this.statistics = new ColumnStatistics(snapshot, spec, rows);
        this.hiddenColumns = !spec.hasRowIds()
                ? List.of()
                : Stream.of(spec.getRowIdColumn(), spec.getRowCommitVersionColumn())
                        .map(name -> StructField.of(
                                name.orElseThrow(() -> new CorruptLogException(
                                        spec + " tracks rows, but its properties name no column to keep their ids in")),
                                PrimitiveType.LONG))
                        .toList();
        this.digestAggregates = RowDigest.aggregates(
                Stream.concat(format.columns().stream(), hiddenColumns.stream()).toList(), form);
        List<String> clustering = snapshot.getClusteringColumns().stream()
                .map(path -> form.fieldAt(path, spec.getSchema()))
                .toList();
        // DuckDB restores a column that it sorts by from the key, which has no -0.0.
        this.order = clustering.isEmpty() ? "" : " ORDER BY " + Sql.sortKey(clustering.stream());
    }

    /** Gives no file if no row is left. */
    List<AddFile> copy(RewriteBin bin, Workspace workspace) throws SQLException, IOException {
        String source = "(" + rows.live(bin.getFiles(), group -> columnsOf(group, true), workspace) + ")";
        if (bin.sizeInBytes() / bin.getFiles().size() < SMALL_FILE) {
            source = workspace.createTable("AS FROM " + source);
        }
        RowDigest expected = RowDigest.read(workspace
                .select("SELECT " + digestAggregates + " FROM " + source)
                .get(0));
        if (expected.rows() == 0) {
            return List.of();
        }
        Path local = workspace.newFile();
        workspace.execute("COPY (FROM " + source + order + ") TO " + Sql.text(local.toString()) + " ("
                + format.options(expected.negativeZeros() > 0) + ")");
        AddFile stored;
        try (InputStream content = Files.newInputStream(local)) {
            stored = rows.store().store(content, bin.getFiles().get(0));
        }
        Files.delete(local);
        return List.of(
                checked(format.tagged(stored).withPartitionValues(bin.getPartitionValues()), expected, workspace));
    }

    /** Reads a new file back as any reader would, and gives it the statistics of its rows. */
    AddFile checked(AddFile file, RowDigest expected, Workspace workspace) throws SQLException {
        List<@Nullable Object> found = workspace
                .select("SELECT " + digestAggregates + ", " + statistics.aggregates() + " FROM ("
                        + rows.all(List.of(file), group -> columnsOf(group, false), workspace) + ")")
                .get(0);
        RowDigest actual = RowDigest.read(found);
        if (!actual.equals(expected)) {
            throw new DeltaLogException("The new file " + file.decodedPath()
                    + " does not hold the rows of the files that it should replace, and is not committed."
                    + " They have " + expected + ", and it has " + actual);
        }
        return file.withStats(statistics
                .read(found.subList(RowDigest.AGGREGATES, found.size()))
                .toJson());
    }

    /** @param isLive whether the files are in the log, which gives ids to the rows that store none */
    private List<String> columnsOf(LayoutGroup group, boolean isLive) {
        List<String> columns = new ArrayList<>();
        format.columns().forEach(field -> columns.add(rows.column(group, field, form)));
        for (StructField hidden : hiddenColumns) {
            String fresh = !isLive
                    ? "NULL"
                    : hidden.equals(hiddenColumns.get(0))
                            ? group.perFile(file -> spec.rowId(file, 0, null), PrimitiveType.LONG) + " + "
                                    + LayoutGroup.ROW_INDEX
                            : group.perFile(file -> spec.rowCommitVersion(file, null), PrimitiveType.LONG);
            columns.add(Sql.call("coalesce", group.column(hidden, form), fresh) + " AS " + Sql.name(hidden.getName()));
        }
        return columns;
    }
}
