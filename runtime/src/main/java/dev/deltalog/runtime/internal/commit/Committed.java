package dev.deltalog.runtime.internal.commit;

import dev.deltalog.runtime.IsolationLevel;

/** How a commit went. */
public record Committed(long version, IsolationLevel isolationLevel, int attempts) {}
