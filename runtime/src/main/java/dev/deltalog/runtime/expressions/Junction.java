package dev.deltalog.runtime.expressions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Predicates joined by {@code AND} or by {@code OR}. A chain of the same operator is a single node, however long. */
public abstract sealed class Junction extends Expression permits And, Or {
    private static final long serialVersionUID = 1L;

    private final Expression[] operands;

    Junction(Class<? extends Junction> kind, Collection<? extends Expression> parts) {
        super(depthOf(kind, parts));
        List<Expression> flat = new ArrayList<>();
        for (Expression part : parts) {
            if (kind.isInstance(part)) {
                flat.addAll(Arrays.asList(((Junction) part).operands));
            } else {
                flat.add(part);
            }
        }
        this.operands = flat.toArray(new Expression[0]);
    }

    /** The two or more operands. An {@link And} has no {@code And} among them, and an {@link Or} has no {@code Or}. */
    public final List<Expression> getOperands() {
        return Collections.unmodifiableList(Arrays.asList(operands));
    }

    private static int depthOf(Class<? extends Junction> kind, Collection<? extends Expression> parts) {
        int depth = 0;
        for (Expression part : parts) {
            depth = Math.max(depth, kind.isInstance(part) ? part.depth() : part.depth() + 1);
        }
        return depth;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Junction that
                && (this instanceof And) == (that instanceof And)
                && Arrays.equals(operands, that.operands);
    }

    @Override
    public final int hashCode() {
        return 31 * Arrays.hashCode(operands) + Boolean.hashCode(this instanceof And);
    }
}
