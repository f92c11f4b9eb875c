package dev.deltalog.benchmarks.spark;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/** Checkpoints the latest version of the table that is its one argument, with Delta Spark's default layout. */
public final class SparkCheckpoint {
    private SparkCheckpoint() {}

    @SuppressWarnings("deprecation") // The other forms rely on Scala's default arguments.
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "WARN")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
        try {
            DeltaLog.forTable(spark, arguments[0]).checkpoint();
        } finally {
            spark.stop();
        }
    }
}
