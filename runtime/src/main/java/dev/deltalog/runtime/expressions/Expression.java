package dev.deltalog.runtime.expressions;

import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.runtime.internal.sql.SqlForm;
import dev.deltalog.runtime.internal.sql.SqlParser;
import dev.deltalog.runtime.internal.sql.SqlPrinter;
import java.io.Serializable;
import java.util.List;

/**
 * A predicate over the rows of a table, in SQL's three-valued logic: a row matches only where the predicate is true,
 * and a comparison with null is neither true nor false. Expressions are immutable and equal by value.
 */
@WireForm(SqlForm.class)
public abstract sealed class Expression implements Serializable
        permits Term, Comparison, In, IsNull, StartsWith, Not, Junction {
    private static final long serialVersionUID = 1L;

    private final int depth;

    Expression(int depth) {
        if (depth > SqlParser.MAX_DEPTH) {
            throw new ExpressionException("The expression is nested more than " + SqlParser.MAX_DEPTH + " deep");
        }
        this.depth = depth;
    }

    /** The same as {@link Expressions#parse}, by the name that Spring looks for to convert a request's parameter. */
    public static Expression valueOf(String sql) {
        return Expressions.parse(sql);
    }

    /** A predicate that is true where both this one and the other are true. */
    public final Expression and(Expression other) {
        return Expressions.and(List.of(this, other));
    }

    /** A predicate that is true where this one or the other is true. */
    public final Expression or(Expression other) {
        return Expressions.or(List.of(this, other));
    }

    /** The negation, which is true where this predicate is false, and null where it is null. */
    public final Expression not() {
        return new Not(this);
    }

    /** SQL text that {@link Expressions#parse} reads back as an equal expression. */
    @Override
    public final String toString() {
        return SqlPrinter.print(this);
    }

    /** How many levels of AND, OR and NOT this holds or, for a term, of function calls. */
    final int depth() {
        return depth;
    }

    /** Serializes as SQL text, since Java's own walk of a deep tree overflows the stack. */
    final Object writeReplace() {
        return new Sql(toString());
    }

    private record Sql(String text) implements Serializable {
        private Object readResolve() {
            return Expressions.parse(text);
        }
    }
}
