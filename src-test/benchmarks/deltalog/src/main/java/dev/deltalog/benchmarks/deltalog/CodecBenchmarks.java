package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.Samples;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.ActionReader;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The cost of one add, like those of the workloads, through each generated codec on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(CodecBenchmarks.ADDS)
@SuppressWarnings("NullAway.Init") // JMH calls setUp() first.
public class CodecBenchmarks {
    static final int ADDS = 20_000;

    private final Storage storage = Storages.local();
    private byte[] json;
    private List<SingleAction> adds;
    private StoredFile parquet;

    @Setup
    public void setUp() throws IOException {
        String lines = Samples.adds(ADDS);
        json = lines.getBytes(StandardCharsets.UTF_8);
        adds = lines.lines().map(ActionJson::read).toList();
        java.nio.file.Path file = Files.createTempFile("codec-", ".parquet");
        try (OutputStream out = Files.newOutputStream(file)) {
            writeParquet(out);
        }
        parquet = storage.stat(new Path(file.toUri())).orElseThrow();
    }

    @TearDown
    public void tearDown() throws IOException {
        storage.delete(parquet.path());
    }

    @Benchmark
    public void readJson(Blackhole sink) throws IOException {
        try (ActionReader reader = ActionReader.of(new ByteArrayInputStream(json), "benchmark")) {
            reader.forEachRemaining(sink::consume);
        }
    }

    @Benchmark
    public void writeJson() throws IOException {
        ActionJson.writeLines(adds, OutputStream.nullOutputStream());
    }

    @Benchmark
    public void readParquet(Blackhole sink) {
        ParquetLogFile file = ParquetLogFile.open(storage, parquet);
        try (Batches<?> batches = file.adds(file.all(), null, true)) {
            for (List<?> batch = batches.next(); batch != null; batch = batches.next()) {
                sink.consume(batch);
            }
        }
    }

    @Benchmark
    public long writeParquet() throws IOException {
        return writeParquet(OutputStream.nullOutputStream());
    }

    private long writeParquet(OutputStream out) throws IOException {
        ParquetLogWriter writer = new ParquetLogWriter(out, CheckpointFormat.CLASSIC);
        for (SingleAction add : adds) {
            writer.write(add.getAdd().orElseThrow());
        }
        return writer.finish();
    }
}
