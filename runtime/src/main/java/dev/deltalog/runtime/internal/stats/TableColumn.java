package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/**
 * A field of the schema and where the log keeps it.
 *
 * @param physicalPath the keys under which partition values and statistics hold the column
 * @param declaredType the SQL type, if it is or contains a {@code CHAR} or {@code VARCHAR}; otherwise it may be empty
 */
public record TableColumn(
        List<String> logicalPath, List<String> physicalPath, StructField field, boolean partition, String declaredType)
        implements Serializable {

    public DataType type() {
        return field.getType();
    }

    /** Whether engines compare the column's strings by some rule other than their bytes. */
    public boolean isCollated() {
        return field.isCollated();
    }

    /** The n of a {@code CHAR(n)} column, whose values are padded with spaces to that length. */
    public OptionalLong charLength() {
        return type() == PrimitiveType.STRING ? DeclaredTypes.charLength(declaredType) : OptionalLong.empty();
    }

    @Override
    public String toString() {
        return String.join(".", logicalPath);
    }
}
