package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;

/**
 * A field of the wrong type. Writers that infer types give any type to a column of nulls, so this fails only when it
 * meets a value that is not null.
 */
final class TypeMismatch<T> implements ColumnReader<T> {
    private final Scope scope;
    private final Field field;
    private final String expected;
    private final EntryCounts entryCounts;

    TypeMismatch(Scope scope, Field field, String expected) {
        this.scope = scope;
        this.field = field;
        this.expected = expected;
        this.entryCounts = EntryCounts.ofStruct(scope, field);
    }

    @Override
    public ValueBatch<T> read(Rows rows, int count) {
        for (int size : entryCounts.read(rows, count)) {
            if (size != EntryCounts.ABSENT) {
                String found = field.isLeaf() ? field.element().getType().name() : "a group";
                throw scope.corrupt(
                        field, "expected " + expected + ", but found " + (field.isRepeated() ? "a list" : found));
            }
        }
        return new ValueBatch<>(count);
    }
}
