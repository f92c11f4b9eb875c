package dev.deltalog.runtime.maintenance;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.maintenance.internal.RewriteBinJson;
import java.io.Serializable;
import java.util.List;
import org.immutables.value.Value;

/** Files of one partition whose rows belong in one new file. It is a unit of work that can be sent to another JVM. */
@Value.Immutable
@WireType
@RewriteBinJson.Binding
public sealed interface RewriteBinSchema extends Serializable permits RewriteBin {
    /** The partition values to log for the new file, as text by physical column name. */
    StringMap getPartitionValues();

    /**
     * The files to read, smallest first. Leave out the rows that their deletion vectors delete. Of their statistics, a planner
     * keeps only the record count.
     */
    List<AddFile> getFiles();

    /** The total size of the files. */
    default long sizeInBytes() {
        return getFiles().stream().mapToLong(AddFile::getSize).sum();
    }
}
