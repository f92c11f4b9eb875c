package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The tables on disk. Each is made on first use and kept. */
record Workloads(Path cache, boolean smoke, Jvms jvms) {
    /** Spark reaches into these parts of the JDK. */
    static final List<String> SPARK_OPTIONS = List.of(
            "-Xmx6g",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED");

    Path table(Table wanted) throws IOException {
        Path folder = cache.resolve(smoke ? "smoke" : "full").resolve(wanted.folder());
        Path finished = folder.resolve("finished");
        if (!Files.exists(finished)) {
            System.err.println("Making " + folder);
            Folders.delete(folder);
            wanted.make(wanted.root(folder), this);
            Files.createFile(finished);
        }
        return wanted.root(folder);
    }

    /** Runs a main class of the module {@code deltalog}. */
    void makeByDeltalog(String className, Object... arguments) throws IOException {
        jvms.run(
                Options.OURS,
                List.of("-Xmx6g"),
                "dev.deltalog.benchmarks.deltalog." + className,
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    }

    void checkpointByDeltalog(Path table) throws IOException {
        makeByDeltalog("Checkpoint", table, 0);
    }

    void checkpointBySpark(Path table) throws IOException {
        jvms.run("spark", SPARK_OPTIONS, "dev.deltalog.benchmarks.spark.SparkCheckpoint", table.toString());
    }
}
