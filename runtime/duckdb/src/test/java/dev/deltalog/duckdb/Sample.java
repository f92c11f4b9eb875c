package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/** A table on disk whose files DuckDB writes from queries. Spark judges the same work in the interop tests. */
final class Sample implements AutoCloseable {
    final Connection connection = DuckDbTables.connect();
    final DuckDbTables tables = DuckDbTables.of(connection);
    final Path root;
    final DeltaLog log;
    private final Path staging;
    private int written;

    Sample(Path folder) {
        this.root = folder.resolve("it's a [table]?*");
        this.staging = folder.resolve("staging.parquet");
        this.log = DeltaLog.forTable(root);
    }

    void create(String columns, List<String> partitions, String... properties) {
        Transaction create = log.createTable(StructType.fromSql(columns), partitions.toArray(String[]::new));
        Stream.of(properties)
                .map(property -> property.split("=", 2))
                .forEach(pair -> create.setProperty("delta." + pair[0], pair[1]));
        create.commit("CREATE TABLE");
    }

    void change(UnaryOperator<Transaction> change) {
        change.apply(log.snapshot().newTransaction()).upgradeProtocol().commit("CHANGE");
    }

    /** The quoted name in files of the field at a path. */
    String stored(String... path) {
        List<String> physical =
                log.snapshot().getSchema().physicalPath(List.of(path)).orElseThrow();
        return Sql.name(physical.get(physical.size() - 1));
    }

    AddFile add(String query) throws IOException, SQLException {
        return add(query, "", Map.of());
    }

    /** Logs the file without looking at it, as another writer might. */
    AddFile add(String query, String options, Map<String, ?> partition) throws IOException, SQLException {
        Workspace sql = new Workspace((DuckDBConnection) connection);
        long rows =
                (Long) sql.select("SELECT count(*) FROM (" + query + ")").get(0).get(0);
        sql.execute("COPY (" + query + ") TO " + Sql.text(staging.toString()) + " (FORMAT parquet" + options + ")");
        return add(Files.readAllBytes(staging), rows, partition);
    }

    /** Logs a copy of a file with a partition value's text as it is given. */
    void addCopy(AddFile file, String column, String text) throws IOException {
        String name = "part-" + written++ + ".parquet";
        Files.copy(root.resolve(file.getPath()), root.resolve(name));
        change(write -> write.add(file.withPath(name)
                        .withDataChange(true)
                        .withPartitionValues(StringMap.copyOf(Map.of(column, text))))
                .rowDutiesMet("materializePartitionColumns"));
    }

    AddFile add(byte[] content, long rows, Map<String, ?> partition) throws IOException {
        String name = "part-" + written++ + ".parquet";
        Files.write(root.resolve(name), content);
        Snapshot snapshot = log.snapshot();
        snapshot.newTransaction()
                .add(AddFile.builder()
                        .path(name)
                        .partitionValues(PartitionValues.of(snapshot).write(partition))
                        .size(content.length)
                        .modificationTime(1)
                        .dataChange(true)
                        .stats("{\"numRecords\":" + rows + "}")
                        .build())
                .commit("WRITE");
        return files().stream()
                .filter(file -> file.getPath().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<AddFile> files() {
        return log.snapshot().files().toList();
    }

    /** The rows of the newest version, which a query finds as {@code t}. */
    List<String> rows(String query) throws SQLException {
        return rows(log.snapshot().scan(), query);
    }

    List<String> rows(Scan scan, String query) throws SQLException {
        tables.register("t", scan);
        return select(query);
    }

    /** Each row as DuckDB prints its values. */
    List<String> select(String query) throws SQLException {
        return new Workspace((DuckDBConnection) connection)
                .select("SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")").stream()
                        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
                        .toList();
    }

    /** The path of a file as a query names it. */
    String pathOf(AddFile file) {
        return Sql.pathToRead(root.resolve(file.decodedPath()));
    }

    @Override
    public void close() throws SQLException {
        tables.close();
        connection.close();
    }
}
