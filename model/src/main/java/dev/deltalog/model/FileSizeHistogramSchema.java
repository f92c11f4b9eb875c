package dev.deltalog.model;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.internal.json.FileSizeHistogramJson;
import java.util.List;
import org.immutables.value.Value;

/** Live files by size. The three lists have one element for each bin. */
@Value.Immutable
@WireType
@FileSizeHistogramJson.Binding
public sealed interface FileSizeHistogramSchema extends Extensible permits FileSizeHistogram {
    /** The smallest size in each bin, ascending from 0. The last bin has no upper end. */
    List<Long> getSortedBinBoundaries();

    /** The number of files in each bin. */
    List<Long> getFileCounts();

    /** The total size of the files in each bin. */
    List<Long> getTotalBytes();
}
