package dev.deltalog.interop.spark35;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.duckdb.Optimize;
import dev.deltalog.runtime.DeltaLog;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark 3 refuses an early date in a file whose footer does not say which calendar it has. */
class EarlyDatesTest {
    @Test
    void sparkReadsThemAfterOptimize(@TempDir Path root) {
        try (SparkSession spark = Spark.start()) {
            spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
            spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
            spark.sql(
                            "SELECT DATE '1000-01-01' + int(id) AS day, TIMESTAMP '1500-01-01 12:00' AS at FROM range(0, 2, 1, 2)")
                    .write()
                    .format("delta")
                    .save(root.toString());

            DeltaLog log = DeltaLog.forTable(spark.sparkContext().hadoopConfiguration(), root.toString());
            assertThat(Optimize.plan(log).apply().getAddedFiles().getCount()).isEqualTo(1);

            assertThat(spark.sql("SELECT day || ' ' || at FROM delta.`" + root + "`")
                            .collectAsList())
                    .extracting(row -> row.getString(0))
                    .containsExactlyInAnyOrder("1000-01-01 1500-01-01 12:00:00", "1000-01-02 1500-01-01 12:00:00");
        }
    }
}
