package dev.deltalog.benchmarks;

/** One timed run, as a line that a trial's JVM prints for the harness. */
record Sample(long nanos, long cpuNanos, long allocatedBytes, long storageCalls, String answer) {
    static final String PREFIX = "sample ";

    static Sample parse(String line) {
        String[] parts = line.substring(PREFIX.length()).split(" ", -1);
        return new Sample(
                Long.parseLong(parts[0]),
                Long.parseLong(parts[1]),
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]),
                parts[4]);
    }

    String line() {
        return PREFIX + nanos + " " + cpuNanos + " " + allocatedBytes + " " + storageCalls + " " + answer;
    }
}
