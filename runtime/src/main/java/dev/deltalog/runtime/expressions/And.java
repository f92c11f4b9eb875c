package dev.deltalog.runtime.expressions;

import java.util.Collection;

/** False where any operand is false; otherwise null where any is null. */
public final class And extends Junction {
    private static final long serialVersionUID = 1L;

    And(Collection<? extends Expression> operands) {
        super(And.class, operands);
    }
}
