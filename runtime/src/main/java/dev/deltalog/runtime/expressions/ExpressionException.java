package dev.deltalog.runtime.expressions;

import dev.deltalog.model.DeltaLogException;

/** An expression is malformed, or does not fit the table's schema. The table is not at fault. */
public final class ExpressionException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the position or the term. */
    public ExpressionException(String message) {
        super(message);
    }
}
