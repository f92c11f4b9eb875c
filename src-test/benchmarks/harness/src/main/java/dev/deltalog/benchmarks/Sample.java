package dev.deltalog.benchmarks;

import java.util.stream.Stream;

/**
 * One timed run, as a line that a trial's JVM prints for the harness.
 *
 * @param bytesStored by how much the scratch folders grew
 */
record Sample(
        long nanos,
        long cpuNanos,
        long allocatedBytes,
        long storageCalls,
        long bytesRead,
        long bytesStored,
        String answer) {
    static final String PREFIX = "sample ";

    static Sample ofTime(long nanos, String answer) {
        return new Sample(nanos, 0, 0, 0, 0, 0, answer);
    }

    static Sample parse(String line) {
        String[] parts = line.substring(PREFIX.length()).split(" ", -1);
        long[] figures = Stream.of(parts)
                .limit(parts.length - 1L)
                .mapToLong(Long::parseLong)
                .toArray();
        return new Sample(
                figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], parts[parts.length - 1]);
    }

    String line() {
        return PREFIX + nanos + " " + cpuNanos + " " + allocatedBytes + " " + storageCalls + " " + bytesRead + " "
                + bytesStored + " " + answer;
    }
}
