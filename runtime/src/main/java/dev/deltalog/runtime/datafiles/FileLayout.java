package dev.deltalog.runtime.datafiles;

import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Result;
import java.util.List;

/** How some live files store a table's columns. Files that share a layout can be read as one input. */
public final class FileLayout extends Result {
    private final List<String> storedNames;
    private final StructType columns;
    private final boolean hasLegacyCalendar;
    private final boolean hasDoubtfulStatistics;

    /** Takes the parts as they are. It is {@link DataFileStore#groupByLayout} that finds them. */
    public FileLayout(
            List<String> storedNames, StructType columns, boolean hasLegacyCalendar, boolean hasDoubtfulStatistics) {
        this.storedNames = List.copyOf(storedNames);
        this.columns = columns;
        this.hasLegacyCalendar = hasLegacyCalendar;
        this.hasDoubtfulStatistics = hasDoubtfulStatistics;
    }

    /** The names of all the files' top-level columns, in order. Dropped columns are among them. */
    public List<String> getStoredNames() {
        return storedNames;
    }

    /**
     * The table's data columns that the files hold, at every depth, and any columns of row ids and commit versions. A field has its
     * logical name, its name in the files as its {@link StructField#physicalName}, and the type in the files, which may be
     * narrower than the table's. A column that is absent is null in every row.
     */
    public StructType getColumns() {
        return columns;
    }

    /** Whether the files hold dates before 1582-10-15, and timestamps before 1900-01-02, shifted to Spark's legacy calendar. */
    public boolean hasLegacyCalendar() {
        return hasLegacyCalendar;
    }

    /** Whether the footers have statistics of a writer that is not trusted. An engine must not skip rows by those. */
    public boolean hasDoubtfulStatistics() {
        return hasDoubtfulStatistics;
    }
}
