package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import java.util.Optional;

/** A clean-up after a commit that had files to delete. */
public record AutomaticCleanup(CleanupPlan plan, Optional<Throwable> failure) {}
