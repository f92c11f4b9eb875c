package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitsOnSparkTest {
    private static final int FILES = 120_000;

    /** The body, but for its last line, is the example in docs/integrations.md. */
    private static JavaRDD<AddFile> filesOnSpark(JavaSparkContext spark, Snapshot snapshot) {
        List<ScanSplit> splits = snapshot.scan().splits();
        SerializableConfiguration conf = new SerializableConfiguration(spark.hadoopConfiguration());
        JavaRDD<AddFile> files = spark.parallelize(splits, Math.max(1, splits.size()))
                .flatMap(split -> split.files(conf.value()).iterator());
        return files;
    }

    private static AddFile file(int number) {
        return AddFile.builder()
                .path("part-" + number + ".parquet")
                .partitionValues(StringMap.of())
                .size(number + 1)
                .modificationTime(1)
                .dataChange(true)
                .build();
    }

    @Test
    void splitsOnSparkGiveWhatFilesGives(@TempDir Path root) {
        DeltaLog log = DeltaLog.forTable(new Configuration(), root.toString());
        log.createTable(StructType.of().add("id", PrimitiveType.LONG))
                .addAll(IntStream.range(0, FILES)
                        .mapToObj(SplitsOnSparkTest::file)
                        .toList())
                .commit("CREATE TABLE")
                .snapshot()
                .checkpoint();
        log.snapshot()
                .newTransaction()
                .remove(file(7).remove())
                .remove(file(FILES - 1).remove())
                .add(file(FILES))
                .commit("WRITE");
        Snapshot snapshot = log.snapshot();

        JavaRDD<AddFile> files =
                filesOnSpark(JavaSparkContext.fromSparkContext(Spark.SESSION.sparkContext()), snapshot);

        assertThat(files.getNumPartitions()).isGreaterThan(2);
        List<AddFile> distributed = files.collect();
        assertThat(distributed.size()).isEqualTo(FILES - 1);
        assertThat(new HashSet<>(distributed).equals(snapshot.files().collect(Collectors.toSet())))
                .isTrue();
    }
}
