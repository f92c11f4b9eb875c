package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import org.jspecify.annotations.Nullable;

/** What is known of some files together, such as those of a checkpoint's row group, without reading any of them. */
public interface FileGroup {
    /** Two values of one class, as {@link FileStats} names them. */
    record Bounds(Object least, Object greatest) {
        public boolean contains(Object value) {
            return TypedValues.compare(least, value) <= 0 && TypedValues.compare(value, greatest) <= 0;
        }
    }

    /** Bounds on the typed partition values of the files. Null unless every file has a value. */
    @Nullable
    Bounds partitionValues(TableColumn column);

    /** Bounds on one statistic of a data column. Null unless every file has it. */
    @Nullable
    Bounds statistic(StatsField field, TableColumn column);
}
