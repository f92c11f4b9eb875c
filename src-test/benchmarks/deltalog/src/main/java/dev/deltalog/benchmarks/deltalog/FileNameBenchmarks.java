package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The cost of one file name. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FileNameBenchmarks {
    // Not final, so that the compiler cannot fold them.
    private Path log = new Path("s3a://bucket/orders/_delta_log");
    private long version = 123_456;
    private String commit = "00000000000000123456.json";
    private String checkpoint = "00000000000000123456.checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.parquet";

    @Benchmark
    public LogFile parseCommit() {
        return FileNames.parseName(commit);
    }

    @Benchmark
    public LogFile parseCheckpoint() {
        return FileNames.parseName(checkpoint);
    }

    @Benchmark
    public Path commitPath() {
        return FileNames.deltaFile(log, version);
    }
}
