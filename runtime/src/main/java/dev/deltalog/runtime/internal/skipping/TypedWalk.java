package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.And;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.expressions.In;
import dev.deltalog.runtime.expressions.IsNull;
import dev.deltalog.runtime.expressions.Junction;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Not;
import dev.deltalog.runtime.expressions.Opaque;
import dev.deltalog.runtime.expressions.PredicateVisitor;
import dev.deltalog.runtime.expressions.StartsWith;
import dev.deltalog.runtime.expressions.Term;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a bound predicate to a visitor, with the type of each column and literal. */
public final class TypedWalk<R> {
    private static final int MAX_PRECISION = 38;

    private final Binder binder;
    private final PredicateVisitor<R> visitor;

    public TypedWalk(StructType columns, PredicateVisitor<R> visitor) {
        this.binder = new Binder(new TableLayout(columns, List.of(), false), new WallClock(null));
        this.visitor = visitor;
    }

    public R predicate(Expression predicate) {
        if (predicate instanceof Junction junction) {
            List<R> operands = new ArrayList<>();
            for (Expression operand : junction.getOperands()) {
                operands.add(predicate(operand));
            }
            return junction instanceof And ? visitor.and(operands) : visitor.or(operands);
        }
        if (predicate instanceof Not not) {
            return visitor.not(predicate(not.getOperand()));
        }
        if (predicate instanceof Comparison test) {
            return visitor.compare(
                    term(test.getLeft(), binder.typeOf(test.getRight())),
                    test.getOperator(),
                    term(test.getRight(), binder.typeOf(test.getLeft())));
        }
        if (predicate instanceof In in) {
            return visitor.in(term(in.getTerm(), null), terms(in.getValues(), binder.typeOf(in.getTerm())));
        }
        if (predicate instanceof IsNull isNull) {
            return visitor.isNull(term(isNull.getTerm(), null));
        }
        if (predicate instanceof StartsWith like) {
            return visitor.startsWith(term(like.getTerm(), PrimitiveType.STRING), like.getPrefix());
        }
        return term((Term) predicate, PrimitiveType.BOOLEAN);
    }

    private List<R> terms(List<? extends Term> terms, @Nullable DataType wanted) {
        List<R> results = new ArrayList<>();
        for (Term term : terms) {
            results.add(term(term, wanted));
        }
        return results;
    }

    private R term(Term term, @Nullable DataType wanted) {
        if (term instanceof Column name) {
            TableColumn column = binder.resolve(name);
            return visitor.column(column.logicalPath(), column.field());
        }
        if (term instanceof FunctionCall call) {
            return visitor.call(call.getName(), terms(call.getArguments(), null));
        }
        return term instanceof Opaque opaque ? visitor.opaque(opaque.getText()) : literal((Literal) term, wanted);
    }

    private R literal(Literal literal, @Nullable DataType wanted) {
        Object value = literal.getValue().orElse(null);
        if (value == null) {
            return visitor.literal(null, Objects.requireNonNullElse(wanted, PrimitiveType.VOID));
        }
        DataType type = wanted == null || valueOf(value, wanted) == null ? ownType(literal, value) : wanted;
        return visitor.literal(Objects.requireNonNull(valueOf(value, type)), type);
    }

    /** A literal holds a floating-point number as the shortest decimal that gives it back. */
    private static @Nullable Object valueOf(Object value, DataType type) {
        return TypedValues.convert(
                TypedValues.isFloating(type) && value instanceof Number number ? number.doubleValue() : value, type);
    }

    private static DataType ownType(Literal literal, Object value) {
        DataType type = value instanceof LocalDateTime ? PrimitiveType.TIMESTAMP_NTZ : Literals.typeOf(literal);
        if (type instanceof DecimalType && value instanceof BigDecimal number) {
            int scale = Math.max(number.scale(), 0);
            int precision = Math.max(number.precision() - number.scale(), 0) + scale;
            return precision <= MAX_PRECISION ? DecimalType.of(precision, scale) : PrimitiveType.DOUBLE;
        }
        return type;
    }
}
