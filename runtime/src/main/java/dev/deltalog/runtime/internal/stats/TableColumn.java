package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import java.io.Serializable;
import java.util.List;

/**
 * A field of the schema and where the log keeps it.
 *
 * @param physicalPath the keys under which partition values and statistics hold the column
 */
public record TableColumn(List<String> logicalPath, List<String> physicalPath, StructField field, boolean partition)
        implements Serializable {

    public DataType type() {
        return field.getType();
    }

    /** Whether engines compare the column's strings by some rule other than their bytes. */
    public boolean isCollated() {
        return field.getMetadata().get("__COLLATIONS").isPresent();
    }

    @Override
    public String toString() {
        return String.join(".", logicalPath);
    }
}
