package dev.deltalog.runtime.internal.skipping;

/**
 * The result that a test looks for in a row. NOT flips it on the way down the tree, because "some row may be true"
 * cannot be negated on the way up.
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
