package dev.deltalog.runtime.maintenance;

/** The sorts of {@link TableFailure}. More may be added. */
public enum FailureKind {
    /** The log is damaged. */
    DAMAGE,
    /** There is no table at the location, or under the name. */
    MISSING_TABLE,
    /** The job may not run: the table has an unknown feature or is busy, or a catalog or a safety check forbids it. */
    REFUSAL,
    /** A store or a catalog did not answer, or denied access to a file. That says nothing about the table. */
    UNREACHABLE_STORE,
    /** Anything else, such as a lack of memory. */
    OTHER
}
