package dev.deltalog.interop.engines.differential;

import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;

/** What the test looks for. Two of one kind count as the same while a sequence shrinks. */
final class Disagreement extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String kind;

    Disagreement(String kind, String details) {
        super(kind + ": " + details);
        this.kind = kind;
    }

    Disagreement(String what, Throwable cause) {
        this(
                what + " (" + causeName(cause) + ")",
                StringUtils.abbreviate(ExceptionUtils.getRootCauseMessage(cause), 600));
        initCause(cause);
    }

    static void check(String kind, Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new Disagreement(kind, "\n  expected " + expected + "\n  but got  " + actual);
        }
    }

    private static String causeName(Throwable cause) {
        return cause instanceof SparkThrowable known && known.getCondition() != null
                ? known.getCondition()
                : cause.getClass().getSimpleName();
    }
}
