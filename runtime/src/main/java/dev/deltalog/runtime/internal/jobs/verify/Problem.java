package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.runtime.LogProblemKind;
import org.jspecify.annotations.Nullable;

/** One piece of damage. The message names the file, so that it can stand alone. */
public record Problem(LogProblemKind kind, @Nullable Long version, String fileName, String message) {}
