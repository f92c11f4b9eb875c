package dev.deltalog.interop.spark35;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogFileActions;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedCheckpointsTest {
    @Test
    void eachReadsTheOthersCheckpoint(@TempDir Path root) throws IOException {
        try (SparkSession spark = Spark.start()) {
            spark.range(0, 30, 1, 3).write().format("delta").save(root.toString());
            var theirs = org.apache.spark.sql.delta.DeltaLog.forTable(spark, root.toString());
            theirs.checkpoint(theirs.unsafeVolatileSnapshot());
            keepOnlyTheCheckpointOf(0, root);

            DeltaLog log = DeltaLog.forTable(spark.sparkContext().hadoopConfiguration(), root.toString());
            List<AddFile> first = log.snapshot()
                    .scan()
                    .filter(Expressions.parse("id < 10"))
                    .files()
                    .toList();
            assertThat(first).hasSize(1);
            assertThat(LogFileActions.read(
                            spark.sparkContext().hadoopConfiguration(),
                            FileNames.checkpointFileSingular(log.getLogPath(), 0)))
                    .hasSize(5);
            log.snapshot()
                    .newTransaction()
                    .remove(first.get(0).remove())
                    .setProperty("delta.parquet.compression.codec", "zstd")
                    .commit("DELETE")
                    .snapshot()
                    .checkpoint();
            keepOnlyTheCheckpointOf(1, root);

            org.apache.spark.sql.delta.DeltaLog.clearCache();
            assertThat(spark.read().format("delta").load(root.toString()).collectAsList())
                    .extracting(row -> row.getLong(0))
                    .containsExactlyInAnyOrderElementsOf(
                            LongStream.range(10, 30).boxed().toList());
        }
    }

    /** Leaves that version's commit too, which readers list but need not read. */
    private static void keepOnlyTheCheckpointOf(long version, Path root) throws IOException {
        String kept = "%020d".formatted(version);
        try (Stream<Path> files = Files.list(root.resolve("_delta_log"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = file.getFileName().toString();
                if (!name.equals(kept + ".checkpoint.parquet") && !name.equals(kept + ".json")) {
                    Files.delete(file);
                }
            }
        }
    }
}
