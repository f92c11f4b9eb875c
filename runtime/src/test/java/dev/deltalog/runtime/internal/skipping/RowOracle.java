package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.runtime.expressions.And;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Comparison.Operator;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.In;
import dev.deltalog.runtime.expressions.IsNull;
import dev.deltalog.runtime.expressions.Junction;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Not;
import dev.deltalog.runtime.expressions.StartsWith;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Evaluates a predicate on one row as an engine would, sharing no code with the filter. */
enum RowOracle {
    /** NaN is above every number, as in Spark. */
    NAN_HIGHEST,
    /** NaN equals NaN, and is neither above nor below a number. */
    NAN_UNORDERED;

    boolean matches(Expression predicate, Map<String, Object> row) {
        return Boolean.TRUE.equals(evaluate(predicate, row));
    }

    @SuppressWarnings("unchecked") // Both values are of one column's class.
    static int order(Object a, Object b) {
        if (a instanceof String text) {
            return Arrays.compareUnsigned(
                    text.getBytes(StandardCharsets.UTF_8), ((String) b).getBytes(StandardCharsets.UTF_8));
        }
        if (isFloating(a) || isFloating(b)) {
            double x = ((Number) a).doubleValue();
            double y = ((Number) b).doubleValue();
            return x == y ? 0 : Double.compare(x, y);
        }
        if (a instanceof Number) {
            return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
        }
        return ((Comparable<Object>) a).compareTo(b);
    }

    static boolean isNaN(Object value) {
        return isFloating(value) && Double.isNaN(((Number) value).doubleValue());
    }

    private static boolean isFloating(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    private Object evaluate(Expression expression, Map<String, Object> row) {
        if (expression instanceof Junction junction) {
            return join(junction.getOperands(), !(junction instanceof And), row);
        }
        if (expression instanceof In in) {
            return join(in.getValues().stream().map(in.getTerm()::eq).toList(), true, row);
        }
        if (expression instanceof Not not) {
            return evaluate(not.getOperand(), row) instanceof Boolean truth ? !truth : null;
        }
        if (expression instanceof IsNull isNull) {
            return evaluate(isNull.getTerm(), row) == null;
        }
        if (expression instanceof StartsWith like) {
            return evaluate(like.getTerm(), row) instanceof String text ? text.startsWith(like.getPrefix()) : null;
        }
        if (expression instanceof Comparison test) {
            return compare(evaluate(test.getLeft(), row), test.getOperator(), evaluate(test.getRight(), row));
        }
        if (expression instanceof Column column) {
            return row.get(column.getPath().get(0));
        }
        if (expression instanceof Literal literal) {
            return literal.getValue().orElse(null);
        }
        return Arrays.asList(true, false, null).get(Math.floorMod(row.toString().hashCode(), 3));
    }

    private Boolean join(List<Expression> operands, boolean decisive, Map<String, Object> row) {
        Boolean result = !decisive;
        for (Expression operand : operands) {
            Object value = evaluate(operand, row);
            if (value == null) {
                result = null;
            } else if (value.equals(decisive)) {
                return decisive;
            }
        }
        return result;
    }

    private Boolean compare(Object a, Operator operator, Object b) {
        if (a == null || b == null) {
            return operator == Operator.NULL_SAFE_EQUAL ? Boolean.valueOf(a == null && b == null) : null;
        }
        if (this == NAN_UNORDERED && isNaN(a) != isNaN(b)) {
            return operator == Operator.NOT_EQUAL;
        }
        int order = order(a, b);
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }
}
