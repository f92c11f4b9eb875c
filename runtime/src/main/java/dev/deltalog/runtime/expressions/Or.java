package dev.deltalog.runtime.expressions;

import java.util.Collection;

/** True where any operand is true; otherwise null where any is null. */
public final class Or extends Junction {
    private static final long serialVersionUID = 1L;

    Or(Collection<? extends Expression> operands) {
        super(Or.class, operands);
    }
}
