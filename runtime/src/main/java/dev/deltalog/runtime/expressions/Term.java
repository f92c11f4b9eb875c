package dev.deltalog.runtime.expressions;

import dev.deltalog.runtime.expressions.Comparison.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that can be compared. A boolean term is also a predicate by itself.
 *
 * <p>Each method takes another term, or any Java value that {@link Expressions#literal} does.
 */
public abstract sealed class Term extends Expression permits Column, Literal, FunctionCall, Opaque {
    private static final long serialVersionUID = 1L;

    Term() {
        this(0);
    }

    Term(int depth) {
        super(depth);
    }

    /** {@code this = value}. */
    public final Expression eq(@Nullable Object value) {
        return compare(Operator.EQUAL, value);
    }

    /** {@code this <> value}. */
    public final Expression notEq(@Nullable Object value) {
        return compare(Operator.NOT_EQUAL, value);
    }

    /** {@code this <=> value}: as {@link #eq}, but null equals null, and the result is never null. */
    public final Expression nullSafeEq(@Nullable Object value) {
        return compare(Operator.NULL_SAFE_EQUAL, value);
    }

    /** {@code this < value}. */
    public final Expression lt(@Nullable Object value) {
        return compare(Operator.LESS, value);
    }

    /** {@code this <= value}. */
    public final Expression ltEq(@Nullable Object value) {
        return compare(Operator.LESS_OR_EQUAL, value);
    }

    /** {@code this > value}. */
    public final Expression gt(@Nullable Object value) {
        return compare(Operator.GREATER, value);
    }

    /** {@code this >= value}. */
    public final Expression gtEq(@Nullable Object value) {
        return compare(Operator.GREATER_OR_EQUAL, value);
    }

    /** {@code this >= low AND this <= high}. */
    public final Expression between(@Nullable Object low, @Nullable Object high) {
        return gtEq(low).and(ltEq(high));
    }

    /** As {@link #in(Collection)}. */
    public final Expression in(@Nullable Object... values) {
        return in(Arrays.asList(values));
    }

    /**
     * {@code this IN (values)}. With no values it is false. A value that is not a literal becomes an equality, joined
     * by {@code OR}.
     */
    public final Expression in(Collection<? extends @Nullable Object> values) {
        List<Literal> literals = new ArrayList<>();
        List<Expression> choices = new ArrayList<>();
        for (Object value : values) {
            if (term(value) instanceof Literal literal) {
                literals.add(literal);
            } else {
                choices.add(eq(value));
            }
        }
        if (!literals.isEmpty()) {
            choices.add(0, new In(this, literals));
        }
        return Expressions.or(choices);
    }

    /** {@code this IS NULL}. */
    public final Expression isNull() {
        return new IsNull(this);
    }

    /** {@code this IS NOT NULL}. */
    public final Expression isNotNull() {
        return isNull().not();
    }

    /** {@code this LIKE 'prefix%'}. No character of the prefix is a wildcard. */
    public final Expression startsWith(String prefix) {
        return new StartsWith(this, prefix);
    }

    /** Compares by an operator that is chosen at run time. */
    public final Expression compare(Operator operator, @Nullable Object value) {
        return new Comparison(this, operator, term(value));
    }

    static Term term(@Nullable Object value) {
        return value instanceof Term term ? term : Expressions.literal(value);
    }
}
