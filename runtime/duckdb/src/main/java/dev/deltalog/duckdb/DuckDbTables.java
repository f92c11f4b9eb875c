package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Scan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/**
 * Gives a DuckDB connection views of Delta tables. A view has the rows of one scan, and so of one version. Like its connection, an
 * instance belongs to one thread at a time.
 */
public final class DuckDbTables implements AutoCloseable {
    private static final long DEFAULT_TEMPORARY_SPACE = 10L << 30;

    /** DuckDB puts the kind of a failure first, and may quote the statement or advise settings last. */
    private static final Pattern WRAPPING = Pattern.compile(
            "(?s)^.*pending query result\\s+Error: |^Invalid Input Error: |\\s+(LINE \\d+|Possible solutions):.*");

    private final DuckDBConnection connection;

    /** DuckDB ignores the case of names. */
    private final Map<String, Workspace> views = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private long temporarySpace = DEFAULT_TEMPORARY_SPACE;

    private DuckDbTables(DuckDBConnection connection) {
        this.connection = connection;
    }

    /**
     * Opens a database in memory. Its zone is UTC, it spills to a private folder in {@code java.io.tmpdir}, and
     * it cannot install extensions.
     *
     * <p>A result is whole in memory before its first row is given. With {@code jdbc_stream_results}, the driver would take a failure
     * after the first rows for the end of the result.
     */
    public static Connection connect() {
        Database database = Database.open(Runtime.getRuntime().availableProcessors(), Map.of());
        // DuckDB empties the folder when the connection closes.
        database.scratch().folder().toFile().deleteOnExit();
        return database.connection();
    }

    /** For any connection to DuckDB. Its settings stay as they are, and the views need no extension. */
    public static DuckDbTables of(Connection connection) {
        try {
            return new DuckDbTables(connection.unwrap(DuckDBConnection.class));
        } catch (SQLException e) {
            throw new IllegalArgumentException(
                    "This is no connection to DuckDB: " + connection.getClass().getName(), e);
        }
    }

    /** Sets how many bytes one view may fetch from other stores to {@code java.io.tmpdir}. The default is 10 GiB. */
    public DuckDbTables temporarySpace(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("The temporary space cannot be negative, but is " + bytes);
        }
        temporarySpace = bytes;
        return this;
    }

    /**
     * Creates or replaces a temporary view with the scan's rows: under their logical names, without deleted rows, and with the filter
     * and the limit applied. It reads each file's footer, and fetches the files that are not on local disk.
     *
     * <p>A query fails if it uses a column with a variant, a geospatial type or a collation, or meets an early date or time in Spark's
     * legacy calendar. It also fails if it uses a {@code timestamp} partition value without a zone, unless the scan
     * {@linkplain Scan#inZone has one}.
     *
     * @throws DeltaLogException if a file is missing or does not fit the table, if the files to fetch exceed the temporary space, or
     *     if the filter has a term that DuckDB may evaluate otherwise than Spark
     */
    public void register(String name, Scan scan) {
        Workspace workspace = new Workspace(connection);
        // What is closed is the replaced view's workspace, or the new one after a failure.
        Workspace unused = workspace;
        try {
            try {
                workspace.execute(
                        "CREATE OR REPLACE TEMPORARY VIEW " + Sql.name(name) + " AS " + query(scan, workspace));
                unused = views.put(name, workspace);
            } finally {
                if (unused != null) {
                    unused.close();
                }
            }
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private String query(Scan scan, Workspace workspace) throws SQLException {
        ReadSpec spec = scan.readSpec();
        String condition = scan.boundResidual()
                .map(residual -> " WHERE " + ResidualSql.of(residual))
                .orElse("");
        RowQueries rows =
                new RowQueries(scan.getSnapshot(), spec, scan.getZone().isPresent(), temporarySpace);
        Function<LayoutGroup, List<String>> columns = group -> spec.getSchema().getFields().stream()
                .map(field -> rows.column(group, field, RowForm.LOGICAL))
                .toList();
        List<AddFile> files;
        try (Stream<AddFile> listed = scan.withRowCountsOnly().files()) {
            files = listed.toList();
        }
        return "FROM (" + rows.live(files, columns, workspace) + ")" + condition
                + scan.getLimit().map(limit -> " LIMIT " + limit).orElse("");
    }

    /** A failure of DuckDB as one of this library, with the cause alone as its message. */
    public static DeltaLogException explain(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        String cause =
                WRAPPING.matcher(WRAPPING.matcher(message).replaceAll("")).replaceAll("");
        return new DeltaLogException(
                cause.replaceFirst("^Out of Memory Error", "DuckDB needs a higher memory limit"), failure);
    }

    /** Drops the views, and deletes the fetched files. The connection stays open. */
    @Override
    public void close() {
        try {
            for (Map.Entry<String, Workspace> view : views.entrySet()) {
                try (Workspace workspace = view.getValue()) {
                    if (!connection.isClosed()) {
                        workspace.execute("DROP VIEW IF EXISTS temp.main." + Sql.name(view.getKey()));
                    }
                }
            }
            views.clear();
        } catch (SQLException e) {
            throw explain(e);
        }
    }
}
