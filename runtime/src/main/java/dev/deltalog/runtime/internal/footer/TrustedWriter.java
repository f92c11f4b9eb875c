package dev.deltalog.runtime.internal.footer;

import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The writers whose footer statistics are true of their rows. Nothing but the row count is taken from any other footer. A
 * version is listed only from the oldest to the newest that a test has run: see {@code FooterWritersTest}.
 */
enum TrustedWriter {
    PARQUET_JAVA("parquet-mr", "1.13", "1.18", EnumSet.allOf(Statistic.class)),
    /** In a dictionary column, Arrow counts the values that a null struct hides. */
    ARROW("parquet-cpp-arrow", "14.0", "25.0", EnumSet.of(Statistic.BOUNDS, Statistic.NULL_COUNT)),
    DUCKDB("DuckDB", "1.1", "1.5", EnumSet.allOf(Statistic.class)),
    PARQUET_RS("parquet-rs", "57.3", "57.3", EnumSet.allOf(Statistic.class));

    /** What a writer may be trusted with. */
    enum Statistic {
        NULL_COUNT,
        BOUNDS,
        /** Both of them also for a string or a binary inside a struct. */
        NESTED_BYTES
    }

    /** A release. A vendor's fork or a development build has a suffix, and does not match. */
    private static final Pattern CREATED_BY =
            Pattern.compile("(\\S+) version v?(\\d{1,4}\\.\\d{1,4})\\.\\d+(?: \\(build .*\\))?");

    private final String application;
    private final int oldest;
    private final int newest;

    @SuppressWarnings("ImmutableEnumChecker") // The copy cannot be changed.
    private final Set<Statistic> statistics;

    TrustedWriter(String application, String oldest, String newest, Set<Statistic> statistics) {
        this.application = application;
        this.oldest = rank(oldest);
        this.newest = rank(newest);
        this.statistics = Set.copyOf(statistics);
    }

    /** The statistics that may be taken from a footer. */
    static Set<Statistic> statisticsOf(Footer footer) {
        Matcher named = CREATED_BY.matcher(String.valueOf(footer.content().getCreated_by()));
        if (named.matches()) {
            int version = rank(named.group(2));
            for (TrustedWriter writer : values()) {
                if (writer.application.equals(named.group(1)) && writer.oldest <= version && version <= writer.newest) {
                    return writer.statistics;
                }
            }
        }
        return Set.of();
    }

    /** Why a footer gave no bounds, as the end of a sentence about one or several files. */
    static String whyNoBounds(Footer footer) {
        String writer = footer.content().getCreated_by();
        if (statisticsOf(footer).contains(Statistic.BOUNDS)) {
            return "the footer has none that can be used";
        }
        return writer == null
                ? "the footer does not name its writer"
                : "the writer " + Texts.quote(writer.replaceFirst(" \\(build .*", ""))
                        + " is not known to write true ones";
    }

    private static int rank(String majorAndMinor) {
        int dot = majorAndMinor.indexOf('.');
        return Integer.parseInt(majorAndMinor.substring(0, dot)) * 10_000
                + Integer.parseInt(majorAndMinor.substring(dot + 1));
    }
}
