package dev.deltalog.runtime.expressions;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.skipping.TypedWalk;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A predicate that is bound to a table's schema, for an engine to translate with {@link #accept}. Columns are spelled as in the
 * schema, and a literal has exactly the type of the column that it is compared with:
 *
 * <ul>
 *   <li>A literal for a {@code timestamp} is an instant. One that had no zone is in the scan's, or else in UTC, as for skipping.
 *   <li>A comparison with a value that the type cannot hold is restated. For integers, {@code id < 1.5} becomes {@code id <= 1},
 *       and {@code id = 1.5} becomes {@code id IS NULL AND NULL}, which is false or null just where the original is.
 *   <li>A {@code CHAR(n)} column is inside a call of {@code rpad}, and its literals are padded to the same length.
 * </ul>
 */
@DefaultSerializer(KryoValues.class)
public final class BoundPredicate implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Wire parts;

    /** Takes the parts as they are. It is {@code Scan.boundResidual()} that binds a predicate. */
    public BoundPredicate(Expression predicate, StructType columns, @Nullable ZoneId zone) {
        this.parts = new Wire(predicate, columns, zone == null ? null : zone.getId());
    }

    /** The predicate. Its text is Spark's SQL, which other engines read differently. */
    public Expression getPredicate() {
        return parts.predicate();
    }

    /** The top-level columns that the predicate names, in the schema's order. */
    public StructType getColumns() {
        return parts.columns();
    }

    /** The zone in which functions such as {@code year} take a {@code timestamp}. If empty, that is the engine's choice. */
    public Optional<ZoneId> getZone() {
        return Optional.ofNullable(parts.zone()).map(ZoneId::of);
    }

    /** Walks the predicate from its leaves up, and returns what the visitor makes of the whole. */
    public <R> R accept(PredicateVisitor<R> visitor) {
        return new TypedWalk<>(getColumns(), visitor).predicate(getPredicate());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundPredicate that && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return getPredicate().toString();
    }

    @JsonValue
    Wire wire() {
        return parts;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static BoundPredicate fromWire(Wire wire) {
        return new BoundPredicate(
                wire.predicate(), wire.columns(), wire.zone() == null ? null : ZoneId.of(wire.zone()));
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(
            Expression predicate,
            StructType columns,
            @Nullable String zone) implements Serializable {}
}
