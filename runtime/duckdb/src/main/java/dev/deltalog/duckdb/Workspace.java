package dev.deltalog.duckdb;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The temporary tables and files that one view or one piece of work needs. Closing removes them. */
final class Workspace implements AutoCloseable {
    private final DuckDBConnection connection;
    private final List<String> tables = new ArrayList<>();
    private @Nullable Scratch scratch;

    Workspace(DuckDBConnection connection) {
        this.connection = connection;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    List<List<@Nullable Object>> select(String sql) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Takes columns in brackets, or {@code AS} and a query. Gives the table's name. */
    String createTable(String definition) throws SQLException {
        String name = "deltalog_" + UUID.randomUUID().toString().replace('-', '_');
        execute("CREATE TEMPORARY TABLE " + name + " " + definition);
        tables.add(name);
        return name;
    }

    DuckDBAppender appendTo(String table) throws SQLException {
        return connection.createAppender("temp", "main", table);
    }

    /** A name for a file that does not exist yet. */
    Path newFile() {
        if (scratch == null) {
            scratch = Scratch.create();
        }
        return scratch.folder().resolve(UUID.randomUUID() + ".parquet");
    }

    @Override
    public void close() throws SQLException {
        if (scratch != null) {
            scratch.close();
        }
        for (String table : connection.isClosed() ? List.<String>of() : tables) {
            execute("DROP TABLE IF EXISTS " + table);
        }
    }
}
