package dev.deltalog.benchmarks;

/** What is done to a table. */
enum Operation {
    READ,
    FILTER,
    CHECKPOINT,
    /** A read, timed from the launch of its JVM. */
    FIRST_ANSWER,
    UPDATE,
    APPEND,
    SLOW_READ
}
