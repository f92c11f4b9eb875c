package dev.deltalog.benchmarks.spark;

import dev.deltalog.benchmarks.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Vacuums each table of a directory, and times each. */
public final class LakeJob {
    private LakeJob() {}

    public static void main(String[] arguments) throws IOException {
        SparkSession spark = LocalSpark.startForSmallJobs();
        try (Stream<Path> tables = Files.list(Path.of(arguments[0]))) {
            tables.forEach(table -> Trial.runOnce(
                    () -> spark.sql("VACUUM delta.`" + table + "`").collectAsList()));
        } finally {
            spark.stop();
        }
    }
}
