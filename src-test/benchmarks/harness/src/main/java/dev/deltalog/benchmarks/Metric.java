package dev.deltalog.benchmarks;

/** A figure of a {@link Sample}, and its unit in the report. */
enum Metric {
    TIME,
    CPU,
    ALLOCATED,
    BYTES_READ,
    STORED;

    double median(Result result) {
        return result.median(sample -> switch (this) {
            case TIME -> sample.nanos();
            case CPU -> sample.cpuNanos();
            case ALLOCATED -> sample.allocatedBytes();
            case BYTES_READ -> sample.bytesRead();
            case STORED -> sample.bytesStored();
        });
    }

    String of(Result result) {
        return format(median(result));
    }

    String format(double value) {
        return switch (this) {
            case TIME, CPU -> value < 1e8 ? Row.number(value / 1e6, 3) + " ms" : Row.number(value / 1e9, 3) + " s";
            case ALLOCATED, BYTES_READ, STORED -> Row.number(value / 1e6, 3) + " MB";
        };
    }
}
