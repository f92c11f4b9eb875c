package dev.deltalog.runtime;

import dev.deltalog.generator.KryoBinding;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.wire.SplitFilterJson;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** The filter of a {@link ScanSplit}, with what a reader must know of the table to apply it. */
@Value.Immutable
@SchemaStyle
@KryoBinding
@WireType
@SplitFilterJson.Binding
public sealed interface SplitFilterSchema extends Serializable permits SplitFilter {
    /** The predicate, as SQL. */
    String getPredicate();

    /** The table's schema. */
    @Value.Redacted
    StructType getSchema();

    /** The logical names of its partition columns. */
    List<String> getPartitionColumns();

    /** Whether column mapping is active. */
    boolean isColumnMapping();

    /** Whether the protocol supports generated columns. */
    boolean isGeneratedColumns();

    /** Whether {@link Scan#trustingFloatMaxima} was called. */
    boolean isTrustingFloatMaxima();

    /** The zone that {@link Scan#inZone} was given. */
    Optional<String> getWriterZone();
}
