package dev.deltalog.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A row of the report.
 *
 * @param cells the first is the title
 * @param timesFaster than the fastest peer, for the chart
 */
record Row(List<String> cells, OptionalDouble timesFaster) {
    static Row of(String... cells) {
        return new Row(List.of(cells), OptionalDouble.empty());
    }

    static String markdown(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    /** Rounds to significant digits, and never writes an exponent. */
    static String number(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    static String times(double ratio) {
        return number(ratio, 2) + "x";
    }

    static String goal(double ratio, boolean missed) {
        return times(ratio) + (missed ? ", missed" : "");
    }
}
