package dev.deltalog.model;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.internal.json.DeletedRecordCountsHistogramJson;
import java.util.List;
import org.immutables.value.Value;

/** Live files by how many of their rows are deleted. */
@Value.Immutable
@WireType
@DeletedRecordCountsHistogramJson.Binding
public sealed interface DeletedRecordCountsHistogramSchema extends Extensible permits DeletedRecordCountsHistogram {
    /** File counts in ten bins: 0 rows, 1 to 9, 10 to 99, and so on. The last starts at 2,147,483,647. */
    List<Long> getDeletedRecordCounts();
}
