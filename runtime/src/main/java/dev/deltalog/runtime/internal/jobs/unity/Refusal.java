package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;

/** An answer by which the catalog says that it did nothing. */
final class Refusal extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String type;

    Refusal(String message, int status, String type) {
        super(message);
        this.status = status;
        this.type = type;
    }

    boolean isVersionTaken() {
        return type.equals("CommitVersionConflictException");
    }

    boolean isBacklog() {
        return type.equals("ResourceExhaustedException");
    }

    boolean isNotFound() {
        return status == 404 && !type.isEmpty();
    }

    /** Whether the same request may succeed in a moment. The server reports a locked table as a failed requirement. */
    boolean isBusy() {
        return (status == 429 && !isBacklog()) || type.equals("UpdateRequirementConflictException");
    }
}
