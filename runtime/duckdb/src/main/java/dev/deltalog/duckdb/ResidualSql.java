package dev.deltalog.duckdb;

import static dev.deltalog.duckdb.Sql.cast;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.PredicateVisitor;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Translates a scan's residual, over the view's columns. What DuckDB would evaluate otherwise than Spark is refused. */
final class ResidualSql implements PredicateVisitor<ResidualSql.Typed> {
    /** @param constant the value of a literal */
    record Typed(String sql, DataType type, @Nullable Object constant) {
        Typed(String sql, DataType type) {
            this(sql, type, null);
        }
    }

    private final SparkFunctions functions;

    private ResidualSql(ZoneId zone) {
        this.functions = new SparkFunctions(zone);
    }

    static String of(BoundPredicate residual) {
        return residual.accept(new ResidualSql(residual.getZone().orElse(ZoneOffset.UTC)))
                .sql();
    }

    static DeltaLogException refusal(String what) {
        return new DeltaLogException("The scan's filter has " + what
                + ", which DuckDB may not evaluate as Spark does. Put that condition in the query");
    }

    @Override
    public Typed column(List<String> path, StructField field) {
        return new Typed(Sql.field(path), field.getType());
    }

    @Override
    public Typed literal(@Nullable Object value, DataType type) {
        if (value == null) {
            return new Typed("NULL", PrimitiveType.VOID);
        }
        if (Scalars.typeName(type).isEmpty()) {
            throw refusal("a value of the type " + type);
        }
        return new Typed(Scalars.literal(value, type), type, value);
    }

    @Override
    public Typed call(String name, List<Typed> arguments) {
        return functions.call(name, arguments).orElseThrow(() -> refusal("a call of " + name));
    }

    /** A filter may come from a stranger, so its text never becomes SQL. */
    @Override
    public Typed opaque(String text) {
        throw refusal("an opaque term");
    }

    @Override
    public Typed compare(Typed left, Comparison.Operator operator, Typed right) {
        String symbol = operator == Comparison.Operator.NULL_SAFE_EQUAL ? "IS NOT DISTINCT FROM" : operator.toString();
        return test(beside(left, right) + " " + symbol + " " + beside(right, left));
    }

    /** A term in the type in which Spark compares it with another. */
    private static String beside(Typed term, Typed other) {
        if (term.type().equals(other.type())
                || term.type() == PrimitiveType.VOID
                || other.type() == PrimitiveType.VOID) {
            return term.sql();
        }
        if (!isNumber(term.type()) || !isNumber(other.type())) {
            throw refusal("a comparison of " + term.type() + " with " + other.type());
        }
        return isFloating(term.type()) || isFloating(other.type()) ? cast(term.sql(), "DOUBLE") : term.sql();
    }

    private static boolean isNumber(DataType type) {
        return Number.class.isAssignableFrom(type.valueClass().javaClass());
    }

    private static boolean isFloating(DataType type) {
        return type == PrimitiveType.FLOAT || type == PrimitiveType.DOUBLE;
    }

    @Override
    public Typed in(Typed term, List<Typed> values) {
        return test(term.sql() + " IN (" + Sql.list(values.stream().map(value -> beside(value, term))) + ")");
    }

    @Override
    public Typed isNull(Typed term) {
        return test(term.sql() + " IS NULL");
    }

    @Override
    public Typed startsWith(Typed term, String prefix) {
        return test(Sql.call("starts_with", term.sql(), Sql.text(prefix)));
    }

    @Override
    public Typed not(Typed operand) {
        return test("NOT " + operand.sql());
    }

    @Override
    public Typed and(List<Typed> operands) {
        return test(operands.stream().map(Typed::sql).collect(Collectors.joining(" AND ")));
    }

    @Override
    public Typed or(List<Typed> operands) {
        return test(operands.stream().map(Typed::sql).collect(Collectors.joining(" OR ")));
    }

    private static Typed test(String sql) {
        return new Typed("(" + sql + ")", PrimitiveType.BOOLEAN);
    }
}
