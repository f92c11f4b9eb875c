package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;

/** Short ways to spell columns, files and protocols. In JSON, single quotes stand for double ones. */
final class Samples {
    /** The schema that each test table starts from. */
    static final StructType COLUMNS = struct(field("id", LONG), field("n", INTEGER), field("s", STRING));

    /** An unpartitioned file of ten rows. */
    static final AddFile FILE = file("a");

    private Samples() {}

    static StructField field(String name, DataType type) {
        return StructField.of(name, type);
    }

    static StructField field(String name, DataType type, String metadata) {
        return field(name, type).withMetadata(JsonObject.parse(json(metadata)));
    }

    static StructField notNull(String name, DataType type) {
        return StructField.of(name, type, false);
    }

    static StructField generated(String name, DataType type, String sql) {
        return field(name, type).withMetadata("delta.generationExpression", JsonValue.of(sql));
    }

    static StructField withDefault(String name, DataType type, String sql) {
        return field(name, type).withMetadata("CURRENT_DEFAULT", JsonValue.of(sql));
    }

    static StructField withInvariant(String name, DataType type, String sql) {
        String invariant = json("{'expression':{'expression':") + JsonValue.of(sql) + "}}";
        return field(name, type).withMetadata("delta.invariants", JsonValue.of(invariant));
    }

    static StructType struct(StructField... fields) {
        return StructType.of(fields);
    }

    static DataType type(String name) {
        return DataType.fromJson(json(name.startsWith("{") ? name : "'" + name + "'"));
    }

    static AddFile file(String path) {
        return file(path, "{'numRecords':10}");
    }

    static AddFile file(String path, String stats) {
        return uncounted(path).withStats(json(stats));
    }

    static AddFile uncounted(String path) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of())
                .size(100)
                .modificationTime(1)
                .dataChange(true)
                .build();
    }

    static AddFile inPartition(String key, String value) {
        return file("b").withPartitionValues(StringMap.of(key, value));
    }

    /** {@link #FILE} without some of its rows. */
    static AddFile without(long... rows) {
        return file("a", "{'numRecords':10,'tightBounds':false}")
                .withDeletionVector(DeletionVectors.inline(RowIndexes.of(rows)));
    }

    static Protocol protocol(int reader, int writer) {
        return Protocol.builder()
                .minReaderVersion(reader)
                .minWriterVersion(writer)
                .build();
    }

    static String json(String text) {
        return text.replace('\'', '"');
    }
}
