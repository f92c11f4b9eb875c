package dev.deltalog.benchmarks.spark;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import scala.Option;

/** Checkpoints the latest version of the table that is its one argument, with Delta Spark's default layout. */
public final class SparkCheckpoint {
    private SparkCheckpoint() {}

    @SuppressWarnings("deprecation") // The other forms rely on Scala's default arguments.
    public static void main(String[] arguments) {
        SparkSession spark = LocalSpark.start();
        try {
            DeltaLog log = DeltaLog.forTable(spark, arguments[0]);
            // Spark takes a checkpoint's codec from the session, whatever the table says.
            Option<String> codec =
                    log.unsafeVolatileSnapshot().metadata().configuration().get("delta.parquet.compression.codec");
            if (codec.isDefined()) {
                spark.conf().set("spark.sql.parquet.compression.codec", codec.get());
            }
            log.checkpoint();
        } finally {
            spark.stop();
        }
    }
}
