package dev.deltalog.runtime;

/** The sorts of {@link Drift}. More may be added. */
public enum DriftKind {
    /** A field of a known action, at any depth. */
    FIELD,
    /** An action. */
    ACTION,
    /** A table feature, or a reader or writer version. */
    FEATURE
}
