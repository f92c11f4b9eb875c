package dev.deltalog.benchmarks;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Filters on the tables of {@link LogWriter}, in SQL. */
public final class Predicates {
    public static final String ONE_PARTITION = "day = '2025-06-15'";

    private static final int TERMS = 5000;

    private Predicates() {}

    public static String plainOrs() {
        return anyOf(term -> "id = " + id(term));
    }

    public static String pairedOrs() {
        return anyOf(term -> "(day = '" + LogWriter.FIRST_DAY.plusDays(term % LogWriter.PARTITIONS) + "' AND id = "
                + id(term) + ")");
    }

    /** An id of every eleventh file. */
    private static long id(int term) {
        return 11L * term * LogWriter.IDS_PER_FILE;
    }

    private static String anyOf(IntFunction<String> term) {
        return IntStream.range(0, TERMS).mapToObj(term).collect(Collectors.joining(" OR "));
    }
}
