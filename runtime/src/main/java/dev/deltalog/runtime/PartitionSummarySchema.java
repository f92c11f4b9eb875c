package dev.deltalog.runtime;

import dev.deltalog.generator.KryoBinding;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.wire.PartitionSummaryJson;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** One partition, and the totals of its files in a {@link Scan}. */
@Value.Immutable
@SchemaStyle
@KryoBinding
@WireType
@PartitionSummaryJson.Binding
public sealed interface PartitionSummarySchema extends Serializable permits PartitionSummary {
    /** The partition columns, in the table's order. */
    StructType getColumns();

    /** Their values as text, by logical name. Each value has one spelling, however it was logged. SQL's null is null. */
    StringMap getValues();

    /** How many files there are. */
    long getFiles();

    /** Their total size. */
    long getBytes();

    /** Their rows that are not deleted, whether or not they match the filter. Empty if a file has no row count. */
    Optional<Long> getRows();

    /**
     * The values in the Java classes that {@link PartitionValues} gives. A {@code timestamp} whose zone is unknown is read as UTC.
     *
     * @throws DeltaLogException if a value is not of its column's type
     */
    default Map<String, @Nullable Object> typedValues() {
        return PartitionValues.of(new TableLayout(getColumns(), getColumns().fieldNames(), false))
                .read(getValues());
    }
}
