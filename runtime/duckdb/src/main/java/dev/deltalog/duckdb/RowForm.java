package dev.deltalog.duckdb;

import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import java.util.List;
import java.util.stream.Stream;

/** What the rows are for. */
enum RowForm {
    /** For users: logical names, intervals as such, and {@code CHAR} padded as Spark pads it. */
    LOGICAL,
    /** For a new file of a table without column mapping: values as they are stored, and no {@code void}. */
    STORED,
    /** The same under physical names. */
    MAPPED;

    static RowForm ofFiles(ReadSpec spec) {
        return spec.getColumnMappingMode() == ColumnMappingMode.NONE ? STORED : MAPPED;
    }

    String nameOf(StructField field) {
        return this == MAPPED ? field.physicalName() : field.getName();
    }

    /** The expression for the field at a logical path. */
    String fieldAt(List<String> path, StructType schema) {
        return Sql.field(this == MAPPED ? schema.physicalPath(path).orElseThrow() : path);
    }

    Stream<StructField> fieldsOf(StructType struct) {
        return struct.getFields().stream().filter(field -> this == LOGICAL || field.getType() != PrimitiveType.VOID);
    }
}
