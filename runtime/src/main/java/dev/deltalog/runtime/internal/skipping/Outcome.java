package dev.deltalog.runtime.internal.skipping;

/**
 * The result of a predicate that a {@link RangeCondition} looks for in a file's rows. NOT is compiled by looking for
 * the opposite result of its operand, since negating "some row may match" does not give "some row may not match".
 *
 * @param orNull whether a null result counts too
 */
record Outcome(boolean truth, boolean orNull) {
    static final Outcome MATCH = new Outcome(true, false);
    static final Outcome NO_MATCH = new Outcome(false, true);

    Outcome negated() {
        return new Outcome(!truth, orNull);
    }
}
