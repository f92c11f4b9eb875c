package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.Maintainer;
import dev.deltalog.benchmarks.RowDigest;
import dev.deltalog.duckdb.DuckDbTables;
import dev.deltalog.duckdb.Optimize;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Convert;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.Vacuum;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The maintenance jobs through the public API. */
record MaintenanceJobs(Configuration configuration) implements Maintainer {

    @Override
    public long planVacuum(Path table) {
        return Vacuum.plan(open(table)).getFiles().getCount();
    }

    @Override
    public void restore(Path table, long version) {
        var unused = Restore.plan(open(table), version)
                .apply()
                .orElseThrow()
                .getCheckpoint()
                .orElseThrow();
    }

    @Override
    public void cloneTable(Path source, Path target) {
        var unused = Clone.plan(open(source).snapshot(), open(target))
                .apply()
                .getCheckpoint()
                .orElseThrow();
    }

    @Override
    public void convert(Path directory) {
        var unused = Convert.plan(open(directory), StructType.of().add("day", PrimitiveType.DATE))
                .apply()
                .orElseThrow();
    }

    @Override
    public String totals(Path table) {
        try (Stream<AddFile> files =
                open(table).snapshot().scan().withoutStats().files()) {
            LongSummaryStatistics sizes = files.mapToLong(AddFile::getSize).summaryStatistics();
            return sizes.getCount() + ":" + sizes.getSum();
        }
    }

    @Override
    public void optimize(Path table) {
        var unused = Optimize.plan(open(table)).apply();
    }

    @Override
    public void purge(Path table) {
        var unused = Optimize.plan(RewritePlanner.of(open(table).snapshot()).purgingAll())
                .apply();
    }

    @Override
    public String query(Path table, String predicate) {
        try (Connection connection = DuckDbTables.connect();
                DuckDbTables tables = DuckDbTables.of(connection);
                Statement statement = connection.createStatement()) {
            tables.register("t", open(table).snapshot().scan().filter(Expressions.parse(predicate)));
            // The two functions of the query that only Spark has.
            statement.execute(
                    "CREATE MACRO unix_micros(t) AS epoch_us(t); CREATE MACRO conv(hex, a, b) AS '0x' || hex");
            try (ResultSet rows = statement.executeQuery(RowDigest.sql("t", predicate))) {
                rows.next();
                return rows.getString(1) + ":" + rows.getString(2);
            }
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        }
    }

    private DeltaLog open(Path table) {
        return DeltaLog.forTable(configuration, table.toString());
    }
}
