package dev.deltalog.interop.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.duckdb.DuckDbTables;
import dev.deltalog.duckdb.Optimize;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.datafiles.DataFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB knows no store and no credentials, so a table's files reach it, and leave it, through the table's own. */
abstract class RowsContract extends ClientContract {
    @Test
    void rowsAreReadAndRewrittenWithinTheTemporarySpace(@TempDir java.nio.file.Path disk)
            throws IOException, SQLException {
        Path root = newDirectory();
        DeltaLog log = createTable(root);
        try (Connection connection = DuckDbTables.connect();
                Statement statement = connection.createStatement()) {
            List<Path> files = List.of(new Path(root, "a b%20.parquet"), new Path(root, "in/b.parquet"));
            for (int i = 0; i < files.size(); i++) {
                java.nio.file.Path local = disk.resolve(i + ".parquet");
                statement.execute("COPY (SELECT range + %d AS id FROM range(3)) TO '%s'".formatted(10 * i, local));
                store().putIfAbsent(files.get(i), out -> Files.copy(local, out));
            }
            List<AddFile> adds = DataFiles.of(log.snapshot()).describeAll(files);
            log.snapshot()
                    .newTransaction()
                    .setProperty("delta.enableDeletionVectors", "true")
                    .upgradeProtocol()
                    .addAll(adds)
                    .commit("WRITE");
            log.snapshot()
                    .newTransaction()
                    .deleteRows(adds.get(1), RowIndexes.of(1))
                    .commit("DELETE");
            long bytes = adds.stream().mapToLong(AddFile::getSize).sum();

            assertThat(ids(connection, log, bytes)).isEqualTo("0,1,2,10,12");
            assertThatThrownBy(() -> ids(connection, log, bytes - 1))
                    .isInstanceOf(DeltaLogException.class)
                    .hasMessageContaining("temporary space");

            Optimize.plan(log).apply();

            assertThat(paths(log.snapshot())).hasSize(1);
            assertThat(ids(connection, log, Long.MAX_VALUE)).isEqualTo("0,1,2,10,12");
        }
    }

    private static String ids(Connection connection, DeltaLog log, long temporarySpace) throws SQLException {
        try (DuckDbTables tables = DuckDbTables.of(connection).temporarySpace(temporarySpace);
                Statement statement = connection.createStatement()) {
            tables.register("t", log.snapshot().scan());
            try (ResultSet rows = statement.executeQuery("SELECT string_agg(id, ',' ORDER BY id) FROM t")) {
                assertThat(rows.next()).isTrue();
                return rows.getString(1);
            }
        }
    }
}
