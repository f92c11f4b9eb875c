package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.And;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Comparison.Operator;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.expressions.In;
import dev.deltalog.runtime.expressions.IsNull;
import dev.deltalog.runtime.expressions.Junction;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Not;
import dev.deltalog.runtime.expressions.StartsWith;
import dev.deltalog.runtime.expressions.Term;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Restates a predicate so that no engine has to convert a literal, pad a string or ignore the case of a name. */
final class PredicateBinding {
    private static final Literal NULL = Expressions.literal(null);

    private final WallClock clock;
    private final Binder binder;
    private final Set<String> named = new HashSet<>();

    private PredicateBinding(TableLayout layout, WallClock clock) {
        this.clock = clock;
        this.binder = new Binder(layout, clock);
    }

    static BoundPredicate bind(Expression predicate, TableLayout layout, WallClock clock) {
        PredicateBinding binding = new PredicateBinding(layout, clock);
        Expression bound = binding.predicate(predicate);
        List<StructField> columns = layout.schema().getFields().stream()
                .filter(field -> binding.named.contains(field.getName()))
                .toList();
        return new BoundPredicate(bound, StructType.of(columns), clock.zone());
    }

    private Expression predicate(Expression predicate) {
        if (predicate instanceof Junction junction) {
            List<Expression> operands = new ArrayList<>();
            for (Expression operand : junction.getOperands()) {
                operands.add(predicate(operand));
            }
            return junction instanceof And ? Expressions.and(operands) : Expressions.or(operands);
        }
        if (predicate instanceof Not not) {
            return predicate(not.getOperand()).not();
        }
        if (predicate instanceof Comparison test) {
            return comparison(test.getLeft(), test.getOperator(), test.getRight());
        }
        if (predicate instanceof In in) {
            return in(in.getTerm(), in.getValues());
        }
        if (predicate instanceof IsNull isNull) {
            return term(isNull.getTerm(), 0).isNull();
        }
        if (predicate instanceof StartsWith like) {
            return term(like.getTerm()).startsWith(like.getPrefix());
        }
        return term((Term) predicate);
    }

    private Expression comparison(Term left, Operator operator, Term right) {
        if (left instanceof Literal) {
            return right instanceof Literal
                    ? constant(left.compare(operator, right))
                    : comparison(right, mirror(operator), left);
        }
        int width = widthOf(List.of(left, right));
        Term subject = term(left, width);
        DataType type = binder.typeOf(left);
        if (!(right instanceof Literal literal) || type == null || !isConverted(literal, type)) {
            return subject.compare(operator, term(right, width));
        }
        Object value = Literals.valueOf(literal, type, clock);
        Object floor = Literals.floor(value, type);
        if (floor != null && TypedValues.compare(floor, value) == 0) {
            return subject.compare(operator, Expressions.literal(floor));
        }
        // No value of the type equals the literal.
        Expression never = never(subject);
        return switch (operator) {
            case EQUAL -> never;
            case NOT_EQUAL -> never.not();
            case NULL_SAFE_EQUAL -> Expressions.literal(false);
            case LESS, LESS_OR_EQUAL -> floor == null ? never : subject.ltEq(floor);
            case GREATER, GREATER_OR_EQUAL -> floor == null ? never.not() : subject.gt(floor);
        };
    }

    private Expression in(Term term, List<Literal> values) {
        if (term instanceof Literal) {
            return predicate(Expressions.or(values.stream().map(term::eq).toList()));
        }
        int width = widthOf(Stream.concat(Stream.of(term), values.stream()).toList());
        List<Term> possible = new ArrayList<>();
        for (Literal value : values) {
            if (comparison(term, Operator.EQUAL, value) instanceof Comparison equality) {
                possible.add(width > 0 ? term(value, width) : equality.getRight());
            }
        }
        return possible.isEmpty() ? never(term(term)) : term(term, width).in(possible);
    }

    /** Beside a string, only a string gets past the filter's check of types. */
    private static boolean isConverted(Literal literal, DataType type) {
        return literal.getValue().isPresent() && TypedValues.isOrdered(type) && type != PrimitiveType.STRING;
    }

    /** False, but null where the term is, so that a NOT around it keeps its meaning. */
    private static Expression never(Term term) {
        return term.isNull().and(NULL);
    }

    /** Engines differ only on NaN, and then the test stays. */
    private Expression constant(Expression test) {
        PredicateCompiler compiler = new PredicateCompiler(binder);
        Range[] none = {};
        boolean mayBeTrue = compiler.compile(test, Outcome.MATCH).mayHold(none, none);
        boolean mayBeFalse = compiler.compile(test.not(), Outcome.MATCH).mayHold(none, none);
        if (mayBeTrue == mayBeFalse) {
            return mayBeTrue ? test : NULL;
        }
        return Expressions.literal(mayBeTrue);
    }

    private Term term(Term term) {
        return term(term, widthOf(List.of(term)));
    }

    /** A {@code CHAR} column and a string literal are padded to the width, unless that is 0. */
    private Term term(Term term, int width) {
        if (term instanceof Column name) {
            List<String> path = binder.resolve(name).logicalPath();
            named.add(path.get(0));
            Column column =
                    Expressions.column(path.get(0), path.stream().skip(1).toArray(String[]::new));
            return width > 0 && binder.paddingOf(name) != null ? Expressions.call("rpad", column, width, " ") : column;
        }
        if (term instanceof FunctionCall call) {
            return Expressions.call(
                    call.getName(), call.getArguments().stream().map(this::term).toArray());
        }
        Object value = term instanceof Literal literal ? literal.getValue().orElse(null) : null;
        if (value instanceof String text && width > 0) {
            return Expressions.literal(new CharPadding(width).pad(text));
        }
        return value instanceof LocalDateTime time && clock.isKnown() ? Expressions.literal(clock.literal(time)) : term;
    }

    /** Like Spark, it pads a {@code CHAR} column to the longest such column or literal that it meets. 0 if there is no such column. */
    private int widthOf(List<Term> terms) {
        int columns = 0;
        int literals = 0;
        for (Term term : terms) {
            CharPadding padding = binder.paddingOf(term);
            if (padding != null) {
                columns = Math.max(columns, padding.length());
            } else if (term instanceof Literal literal && literal.getValue().orElse(null) instanceof String text) {
                literals = Math.max(literals, text.codePointCount(0, text.length()));
            }
        }
        return columns == 0 ? 0 : Math.max(columns, literals);
    }

    private static Operator mirror(Operator operator) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL -> operator;
            case LESS -> Operator.GREATER;
            case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
        };
    }
}
