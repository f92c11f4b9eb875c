package dev.deltalog.runtime.expressions;

import dev.deltalog.runtime.internal.sql.SqlParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes predicates, from SQL text or in Java. These two are equal:
 *
 * <pre>{@code
 * Expressions.parse("day = '2025-03-01' AND address.zip IN (10115, 10117)");
 * column("day").eq("2025-03-01").and(column("address", "zip").in(10115, 10117));
 * }</pre>
 */
public final class Expressions {
    private Expressions() {}

    /**
     * Reads a SQL predicate: comparisons, {@code AND}, {@code OR}, {@code NOT}, {@code IN}, {@code BETWEEN},
     * {@code IS [NOT] NULL} and prefix {@code LIKE}, over columns, literals and function calls. Keywords ignore case. A quote inside a
     * string, or a back quote inside a name, is doubled.
     *
     * <p>Any kind of space separates words. Outside a string, other invisible characters and typographic quotes are errors.
     *
     * @throws ExpressionException if the text is malformed, with the position, counted from 1
     */
    public static Expression parse(String sql) {
        return new SqlParser(sql).parse();
    }

    /** A top-level column, or a field nested in it. Each name is taken as it is, dots included. */
    public static Column column(String name, String... nested) {
        List<String> path = new ArrayList<>();
        path.add(name);
        path.addAll(Arrays.asList(nested));
        return new Column(path);
    }

    /**
     * A constant: null, a {@code Boolean}, a boxed or big number, a {@code String}, a {@code byte[]}, a
     * {@code LocalDate}, {@code LocalDateTime}, {@code Instant}, {@code OffsetDateTime} or {@code ZonedDateTime}.
     *
     * @throws ExpressionException for any other class
     */
    public static Literal literal(@Nullable Object value) {
        return new Literal(value);
    }

    /**
     * A call of a function by name, such as {@code call("year", column("day"))}. Each argument is a term, or any Java value that
     * {@link #literal} takes.
     */
    public static FunctionCall call(String function, @Nullable Object... arguments) {
        return new FunctionCall(
                function, Arrays.stream(arguments).map(Term::term).toList());
    }

    /** A term that only the caller can evaluate. In SQL text it is {@code OPAQUE('text')}. */
    public static Opaque opaque(String text) {
        return new Opaque(text);
    }

    /** Joins the predicates by {@code AND}. No predicates give {@code TRUE}, and a single one is returned as it is. */
    public static Expression and(Collection<? extends Expression> predicates) {
        return predicates.size() > 1 ? new And(predicates) : onlyOr(predicates, true);
    }

    /** Joins the predicates by {@code OR}. No predicates give {@code FALSE}, and a single one is returned as it is. */
    public static Expression or(Collection<? extends Expression> predicates) {
        return predicates.size() > 1 ? new Or(predicates) : onlyOr(predicates, false);
    }

    /** The same as {@code predicate.not()}. */
    public static Expression not(Expression predicate) {
        return predicate.not();
    }

    private static Expression onlyOr(Collection<? extends Expression> predicates, boolean identity) {
        return predicates.isEmpty() ? literal(identity) : predicates.iterator().next();
    }
}
