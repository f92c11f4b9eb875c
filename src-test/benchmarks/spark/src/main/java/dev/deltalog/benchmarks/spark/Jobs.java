package dev.deltalog.benchmarks.spark;

import dev.deltalog.benchmarks.Maintainer;
import dev.deltalog.benchmarks.RowDigest;
import dev.deltalog.benchmarks.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/** The maintenance jobs in Spark's SQL. */
public record Jobs(SparkSession spark) implements Maintainer {
    public static void main(String[] arguments) throws IOException {
        SparkSession spark = LocalSpark.startForSmallJobs();
        try {
            Trial.run(new Jobs(spark), arguments);
        } finally {
            spark.stop();
        }
    }

    @Override
    public long planVacuum(Path table) {
        return run("VACUUM " + name(table) + " DRY RUN").stream()
                .filter(row -> row.getString(0).endsWith(".parquet"))
                .count();
    }

    @Override
    public void restore(Path table, long version) {
        run("RESTORE TABLE " + name(table) + " TO VERSION AS OF " + version);
    }

    @Override
    public void cloneTable(Path source, Path target) {
        run("CREATE TABLE " + name(target) + " SHALLOW CLONE " + name(source));
    }

    @Override
    public void convert(Path directory) {
        run("CONVERT TO DELTA parquet.`" + directory + "` PARTITIONED BY (day DATE)");
    }

    @Override
    public String totals(Path table) {
        Row detail = spark.sql("DESCRIBE DETAIL " + name(table))
                .select("numFiles", "sizeInBytes")
                .head();
        return detail.getLong(0) + ":" + detail.getLong(1);
    }

    @Override
    public void optimize(Path table) {
        run("OPTIMIZE " + name(table));
    }

    @Override
    public void purge(Path table) {
        run("REORG TABLE " + name(table) + " APPLY (PURGE)");
    }

    @Override
    public String query(Path table, String predicate) {
        return run(RowDigest.sql(name(table), predicate)).get(0).mkString(":");
    }

    private List<Row> run(String statement) {
        DeltaLog.clearCache();
        return spark.sql(statement).collectAsList();
    }

    private static String name(Path table) {
        return "delta.`" + table + "`";
    }
}
