package dev.deltalog.benchmarks;

import java.io.IOException;
import java.io.StringWriter;

/** Input for the microbenchmarks. */
public final class Samples {
    private Samples() {}

    /** JSON lines of adds like those of the workloads. */
    public static String adds(int count) throws IOException {
        StringWriter lines = new StringWriter();
        new LogWriter().adds(lines, count);
        return lines.toString();
    }
}
