package dev.deltalog.runtime.expressions;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates a {@link BoundPredicate}, with one method for each kind of node, so that the compiler finds one that is missing. A
 * method gets its operands already translated. Logic is three-valued, and a boolean term may be a predicate by itself.
 *
 * @param <R> the engine's own form of an expression
 */
public interface PredicateVisitor<R> {
    /**
     * A column, or a field nested in structs.
     *
     * @param path the logical names from the top-level column down
     * @param field the last of them, with its type and any collation in its metadata
     */
    R column(List<String> path, StructField field);

    /**
     * A constant. Beside a term of unknown type, and as an argument, it has a type of its own, such as {@code long} for 7.
     *
     * @param value null, or a value of the type's Java class, such as {@code Integer}, {@code LocalDate} or {@code Instant}
     */
    R literal(@Nullable Object value, DataType type);

    /** A function of Spark SQL, by its name in lower case. See {@link FunctionCall}. */
    R call(String name, List<R> arguments);

    /** A term that the caller put into the filter with {@link Expressions#opaque}. */
    R opaque(String text);

    /** A comparison. In Spark, NaN equals itself and is above every number, and strings compare as their UTF-8 bytes. */
    R compare(R left, Comparison.Operator operator, R right);

    /** {@code term IN (values)}, with one or more literals. */
    R in(R term, List<R> values);

    /** {@code term IS NULL}. */
    R isNull(R term);

    /** Whether a string starts with the prefix, in which no character is a wildcard. */
    R startsWith(R term, String prefix);

    /** {@code NOT operand}. */
    R not(R operand);

    /** The {@code AND} of two or more operands. */
    R and(List<R> operands);

    /** The {@code OR} of two or more operands. */
    R or(List<R> operands);
}
