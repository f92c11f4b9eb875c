package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;
import java.util.List;

/** A list without null elements. It is written in Parquet's three-level layout, and read in the older layouts too. */
record ListType<T>(ColumnType<T> element) implements ColumnType<List<T>> {

    @Override
    public ColumnReader<List<T>> open(Scope scope, Field field) {
        Field entries = field.entries();
        if (entries == null) {
            return new TypeMismatch<>(scope, field, "a list");
        }
        Field item = entries.listElement();
        EntryCounts entryCounts = EntryCounts.ofEntries(scope, field, entries);
        Scope inside = scope.inside(entries);
        ColumnReader<T> items = new Required<>(element.open(inside, item), inside, item.name());
        return new ColumnReader<>() {
            @Override
            public ValueBatch<List<T>> read(Rows rows, int count) {
                int[] sizes = entryCounts.read(rows, count);
                return split(items.read(rows, EntryCounts.total(sizes)), sizes);
            }
        };
    }

    private static <T> ValueBatch<List<T>> split(ValueBatch<T> items, int[] sizes) {
        ValueBatch<List<T>> lists = new ValueBatch<>(sizes.length);
        for (int i = 0, start = 0; i < sizes.length; i++) {
            if (sizes[i] != EntryCounts.ABSENT) {
                lists.set(i, List.copyOf(items.toList(start, start + sizes[i])));
                start += sizes[i];
            }
        }
        return lists;
    }

    @Override
    public Sink<List<T>> create(Group parent, String name) {
        Group entries = parent.list(name);
        Sink<T> items = element.create(entries, "element");
        return (list, repetition) -> {
            if (entries.writeIfEmpty(list == null ? EntryCounts.ABSENT : list.size(), repetition) || list == null) {
                return;
            }
            int level = repetition;
            for (T item : list) {
                items.write(item, level);
                level = entries.repetition();
            }
        };
    }
}
