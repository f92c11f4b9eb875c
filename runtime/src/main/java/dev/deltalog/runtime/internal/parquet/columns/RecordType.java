package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Extensible;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.parquet.format.Field;
import org.jspecify.annotations.Nullable;

/** A wire type, stored as a group. The generator writes the subclasses. */
public abstract class RecordType<T> implements ColumnType<T> {
    /** The type of the field with this wire name, or null if there is none. */
    public abstract @Nullable ColumnType<?> fieldType(String name);

    /** Opens a reader that builds one record for each occurrence of the struct. */
    public abstract ColumnReader<T> reader(Struct struct);

    /** Declares the record's fields in the group. */
    public abstract RecordWriter<T> writer(Group group);

    @Override
    public final ColumnReader<T> open(Scope scope, Field field) {
        if (field.isLeaf() || field.repetition() != scope.parent().repetition()) {
            return new TypeMismatch<>(scope, field, "a struct");
        }
        return new Nested(scope, field);
    }

    @Override
    public final Sink<T> create(Group parent, String name) {
        Group group = parent.struct(name);
        RecordWriter<T> fields = writer(group);
        return (value, repetition) -> {
            if (value == null) {
                group.writeNull(repetition);
            } else {

                markDropped(group, value);
                fields.write(value, repetition);
            }
        };
    }

    /** Notes the fields of the value that have no column. */
    void markDropped(Group group, T value) {
        if (value instanceof Extensible record && !record.getUnknownFields().isEmpty()) {
            group.markDropped(record.getUnknownFields());
        }
    }

    /** Reads records. If a record's class refuses its values, the failure names the file and the column. */
    public static <T> ValueBatch<T> build(ColumnReader<T> reader, Scope inside, Rows rows, int count) {
        try {
            return reader.read(rows, count);
        } catch (CorruptLogException | StorageException e) {
            throw e;
        } catch (DeltaLogException e) {
            throw inside.corrupt(inside.parent(), String.valueOf(e.getMessage()));
        }
    }

    /** Opens the record's columns at the first record, because most optional structs are never set. */
    private final class Nested implements ColumnReader<T> {
        private final Scope inside;
        private final EntryCounts entryCounts;
        private @Nullable ColumnReader<T> records;

        Nested(Scope scope, Field field) {
            this.inside = scope.inside(field);
            this.entryCounts = EntryCounts.ofStruct(scope, field);
        }

        @Override
        public ValueBatch<T> read(Rows rows, int count) {
            int[] sizes = entryCounts.read(rows, count);
            int present = 0;
            for (int size : sizes) {
                present += size == EntryCounts.ABSENT ? 0 : 1;
            }
            ValueBatch<T> values = new ValueBatch<>(count);
            if (present == 0) {
                return values;
            }
            if (records == null) {
                records = reader(new Struct(inside));
            }
            ValueBatch<T> found = build(records, inside, rows, present);
            for (int i = 0, next = 0; i < count; i++) {
                if (sizes[i] != EntryCounts.ABSENT) {
                    values.set(i, found.get(next++));
                }
            }
            return values;
        }
    }
}
