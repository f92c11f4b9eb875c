package dev.deltalog.benchmarks.spark;

import org.apache.spark.sql.SparkSession;

/** Delta Spark in this JVM, on all cores. */
final class LocalSpark {
    private LocalSpark() {}

    static SparkSession start() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "WARN")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
    }

    static SparkSession startForSmallJobs() {
        SparkSession spark = start();
        // The defaults suit a cluster. On one machine, their many small tasks would only slow Spark down.
        int cores = Runtime.getRuntime().availableProcessors();
        spark.conf().set("spark.sql.shuffle.partitions", cores);
        spark.conf().set("spark.databricks.delta.snapshotPartitions", cores);
        spark.conf().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", cores);
        return spark;
    }
}
