package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.UnknownType;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.Comparison;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.expressions.IsNull;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.expressions.Opaque;
import dev.deltalog.runtime.expressions.Term;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.LiteralForms;
import dev.deltalog.runtime.internal.text.Lookalikes;
import dev.deltalog.runtime.internal.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Resolves terms against a table's schema, checks their types, and numbers the columns that they name. A column's
 * number is its slot: its index in the arrays of ranges that a {@link RangeCondition} receives.
 */
final class Binder {
    private final TableLayout layout;
    private final WallClock clock;
    private final Map<Column, TableColumn> resolved = new HashMap<>();
    private final List<TableColumn> partitionSlots = new ArrayList<>();
    private final List<TableColumn> dataSlots = new ArrayList<>();

    Binder(TableLayout layout, WallClock clock) {
        this.layout = layout;
        this.clock = clock;
    }

    List<TableColumn> partitionSlots() {
        return List.copyOf(partitionSlots);
    }

    List<TableColumn> dataSlots() {
        return List.copyOf(dataSlots);
    }

    TableColumn resolve(Column column) {
        return resolve(column, "");
    }

    private TableColumn resolve(Column column, String advice) {
        return resolved.computeIfAbsent(
                column,
                unused -> layout.find(column.getPath())
                        .orElseThrow(() -> new ExpressionException(describeUnknown(column) + advice)));
    }

    /** The term's own type, or null if nothing is known of it. */
    @Nullable
    DataType typeOf(Term term) {
        if (term instanceof Column column) {
            DataType type = resolve(column).type();
            return type instanceof UnknownType || type instanceof IntervalType || type instanceof GeospatialType
                    ? null
                    : type;
        }
        if (term instanceof FunctionCall call) {
            return functionOf(call).map(SqlFunction::resultType).orElse(null);
        }
        return term instanceof Literal literal ? Literals.typeOf(literal) : null;
    }

    /** Empty if the call cannot be evaluated here. An unknown column among its arguments fails all the same. */
    private Optional<SqlFunction> functionOf(FunctionCall call) {
        Optional<SqlFunction> known = SqlFunction.of(call);
        if (known.isEmpty()) {
            call.getArguments().forEach(this::typeOf);
        }
        return known.filter(function -> {
            DataType type = typeOf(function.subject());
            return type != null
                    && function.accepts(type)
                    && (!(function.subject() instanceof Column column)
                            || PartitionRanges.comparesPlainly(resolve(column)));
        });
    }

    Operand bind(Term term) {

        SqlFunction function =
                term instanceof FunctionCall call ? functionOf(call).orElse(null) : null;
        if (function != null) {
            Operand subject = bind(function.subject());
            return (partitions, data) -> function.apply(subject.in(partitions, data), clock);
        }
        if (term instanceof Opaque || term instanceof FunctionCall) {
            return Operand.constant(Range.ANYTHING);
        }
        if (term instanceof Literal literal) {
            return Operand.constant(literal.getValue().map(Range::of).orElse(Range.NULL));
        }
        TableColumn column = resolve((Column) term);
        if (column.partition()) {
            return Operand.partition(slotOf(column, partitionSlots));
        }
        return column.type() == PrimitiveType.VOID
                ? Operand.constant(Range.NULL)
                : Operand.data(slotOf(column, dataSlots));
    }

    /** Binds the two sides of a comparison, so that their bounds can be compared. */
    List<Operand> bindPair(Term left, Term right) {
        DataType leftType = typeOfSide(left, right);
        DataType rightType = typeOfSide(right, left);
        if (leftType == null
                || rightType == null
                || leftType == PrimitiveType.VOID
                || rightType == PrimitiveType.VOID) {
            // One side is always null or has no bounds, so no values are compared and the types need not agree.
            return List.of(bind(left), bind(right));
        }
        if (hasUncertainPadding(left, right)) {
            return List.of(Operand.constant(Range.ANYTHING), Operand.constant(Range.ANYTHING));
        }
        if (left instanceof Literal first && right instanceof Literal second) {
            DataType type =
                    leftType == PrimitiveType.STRING || rightType == PrimitiveType.DOUBLE ? rightType : leftType;
            return List.of(constant(first, type, right), constant(second, type, left));
        }
        if (right instanceof Literal literal) {
            return List.of(bind(left), constant(literal, leftType, left));
        }
        if (left instanceof Literal literal) {
            return List.of(constant(literal, rightType, right), bind(right));
        }
        return bindColumns(left, leftType, right, rightType);
    }

    /** The literal in the type of the term that it is compared with. */
    Range convert(Literal literal, DataType type, Term other) {
        Range range = Literals.convert(literal, type, clock);
        if (range == null) {
            String lookalike = literal.getValue().orElse(null) instanceof String text ? Lookalikes.mention(text) : "";
            throw mismatch(other, literal, lookalike + "; " + LiteralForms.of(type));
        }
        CharPadding padding = paddingOf(other);
        return padding != null && range.low() instanceof String text ? Range.of(padding.pad(text)) : range;
    }

    /** Fails unless the term may be of the type. */
    void require(Term term, PrimitiveType type, String use) {
        DataType actual = typeOf(term);
        if (actual != null && actual != PrimitiveType.VOID && actual != type) {
            throw new ExpressionException("Type mismatch: " + use + " must be a " + type + ", not " + describe(term));
        }
    }

    /**
     * Whether the result of one comparison, IN, LIKE or IS NULL is the same in every row of a file, and is certain from
     * its partition values.
     */
    boolean isDecidedByPartition(Expression test) {
        if (test instanceof Comparison comparison && hasUncertainPadding(comparison.getLeft(), comparison.getRight())) {
            return false;
        }
        Set<DataType> columnTypes = new HashSet<>();
        for (Term term : PredicateSplitter.termsOf(test)) {
            if (!isDecided(term, test instanceof IsNull)) {
                return false;
            }
            if (!(term instanceof Literal)) {
                columnTypes.add(Objects.requireNonNullElse(typeOf(term), PrimitiveType.VOID));
            }
        }
        return columnTypes.size() <= 1 || columnTypes.stream().allMatch(Binder::isExactNumber);
    }

    private boolean isDecided(Term term, boolean onlyWhetherNull) {
        if (term instanceof Column name) {
            TableColumn column = resolve(name);
            return column.partition() && (onlyWhetherNull || PartitionRanges.isDecisive(column, clock));
        }
        if (term instanceof FunctionCall call) {
            return functionOf(call)
                    .filter(function -> onlyWhetherNull
                            || (function.isExact() && (clock.isKnown() || !isInstant(function.subject()))))
                    .filter(function -> isDecided(function.subject(), onlyWhetherNull))
                    .isPresent();
        }
        return term instanceof Literal && typeOf(term) != PrimitiveType.DOUBLE;
    }

    private static boolean isInstant(Term term) {
        return term instanceof Literal literal && literal.getValue().orElse(null) instanceof Instant;
    }

    /** As {@link #typeOf}. An unknown name that is compared with a known column may be a value without its quotes. */
    private @Nullable DataType typeOfSide(Term side, Term other) {
        if (side instanceof Column column && other instanceof Column known) {
            layout.find(known.getPath()).ifPresent(found -> resolve(column, adviceFor(column, found.type())));
        }
        return typeOf(side);
    }

    private String describeUnknown(Column column) {
        return layout.describeUnknown(column.getPath()) + Lookalikes.mention(column.toString());
    }

    private static String adviceFor(Column unknown, DataType type) {
        String example = Texts.shorten(
                Expressions.literal(String.join(".", unknown.getPath())).toString());
        return " (if it is meant as a value, " + LiteralForms.of(type)
                + (type == PrimitiveType.STRING ? ": " + example : "") + ")";
    }

    @Nullable
    CharPadding paddingOf(Term term) {
        return term instanceof Column column ? CharPadding.of(resolve(column)) : null;
    }

    /** Whether two strings are compared, and padding each to its column's length may not order them as Spark does. */
    private boolean hasUncertainPadding(Term left, Term right) {
        if (typeOf(left) != PrimitiveType.STRING || typeOf(right) != PrimitiveType.STRING) {
            return false;
        }
        if (!(left instanceof Literal || right instanceof Literal)) {
            return !Objects.equals(paddingOf(left), paddingOf(right));
        }
        CharPadding padding = paddingOf(left instanceof Literal ? right : left);
        Literal literal = (Literal) (left instanceof Literal ? left : right);
        return padding != null
                && !padding.ordersExactly((String) literal.getValue().orElseThrow());
    }

    private List<Operand> bindColumns(Term left, DataType leftType, Term right, DataType rightType) {
        boolean same = leftType.equals(rightType) && TypedValues.isOrdered(leftType);
        if (same || (isExactNumber(leftType) && isExactNumber(rightType))) {
            return List.of(bind(left), bind(right));
        }
        if ((TypedValues.isNumeric(leftType) && TypedValues.isNumeric(rightType))
                || (TypedValues.isTime(leftType) && TypedValues.isTime(rightType))) {
            // The result depends on how the engine rounds, or on its zone.
            return List.of(Operand.constant(Range.ANYTHING), Operand.constant(Range.ANYTHING));
        }
        throw mismatch(left, right, "");
    }

    private Operand constant(Literal literal, DataType type, Term other) {
        return Operand.constant(convert(literal, type, other));
    }

    private ExpressionException mismatch(Term left, Term right, String advice) {
        return new ExpressionException(
                "Type mismatch: cannot compare " + describe(left) + " with " + describe(right) + advice);
    }

    private String describe(Term term) {
        DataType type = typeOf(term);
        String typeName = term instanceof Literal && type instanceof DecimalType ? "decimal" : String.valueOf(type);
        return Texts.shorten(term.toString()) + " (" + Texts.shorten(typeName) + ")";
    }

    private static boolean isExactNumber(DataType type) {
        return TypedValues.isNumeric(type) && !TypedValues.isFloating(type);
    }

    private static int slotOf(TableColumn column, List<TableColumn> slots) {
        if (!slots.contains(column)) {
            slots.add(column);
        }
        return slots.indexOf(column);
    }
}
