package dev.deltalog.runtime;

import java.util.List;

/**
 * A job that has been worked out, and can be looked at before anything changes. Whatever deletes or rewrites is such a plan.
 *
 * @param <R> what applying it gives
 */
public interface Plan<R> {
    /** What to know before applying, in sentences. */
    List<String> getWarnings();

    /**
     * Checks that the plan still fits the table, and carries it out. A run that fails or is killed leaves a valid table, and a new
     * plan finishes the work.
     *
     * @throws IllegalStateException if this was called before, whether or not that succeeded
     */
    R apply();

    /**
     * Makes the checks that {@link #apply} adds to those of making the plan, and fails as it would. It changes nothing, and the plan
     * can still be applied.
     */
    default void dryRun() {}
}
