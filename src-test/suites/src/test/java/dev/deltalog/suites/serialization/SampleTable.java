package dev.deltalog.suites.serialization;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** A table whose files are partly in a checkpoint and partly in a later commit. */
public final class SampleTable {
    private SampleTable() {}

    /** Creates it with this many live files, in seven partitions if it is partitioned. */
    public static Snapshot create(Path root, int files, boolean partitioned) {
        DeltaLog log = DeltaLog.forTable(new Configuration(), root.toString());
        StructType schema = StructType.of().add("id", PrimitiveType.LONG).add("region", PrimitiveType.STRING);
        List<AddFile> adds = IntStream.rangeClosed(0, files)
                .mapToObj(number -> file(number, partitioned))
                .toList();
        log.createTable(schema, partitioned ? new String[] {"region"} : new String[0])
                .addAll(adds.subList(0, files / 2))
                .commit("CREATE TABLE")
                .snapshot()
                .checkpoint();
        return log.snapshot()
                .newTransaction()
                .remove(adds.get(0).remove())
                .addAll(adds.subList(files / 2, adds.size()))
                .commit("WRITE")
                .snapshot();
    }

    private static AddFile file(int number, boolean partitioned) {
        return AddFile.builder()
                .path("part-" + number + ".parquet")
                .partitionValues(partitioned ? Map.of("region", "région " + number % 7) : Map.of())
                .size(number + 1)
                .modificationTime(1)
                .dataChange(true)
                .stats("{\"numRecords\":1,\"minValues\":{\"id\":%d},\"maxValues\":{\"id\":%<d}}".formatted(number))
                .build();
    }
}
