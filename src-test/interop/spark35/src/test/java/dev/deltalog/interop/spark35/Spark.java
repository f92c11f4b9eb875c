package dev.deltalog.interop.spark35;

import org.apache.spark.sql.SparkSession;

/** A local Delta Spark. */
final class Spark {
    private Spark() {}

    static SparkSession start() {
        return SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.warehouse.dir", "target/warehouse")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .getOrCreate();
    }
}
