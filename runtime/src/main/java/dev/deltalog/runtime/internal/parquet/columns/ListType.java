package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;
import java.util.List;

/** A list without nulls, in the standard three levels or the older two or one. */
record ListType<T>(ColumnType<T> element) implements ColumnType<List<T>> {

    @Override
    public ColumnReader<List<T>> open(Scope scope, Field field) {
        Field entries = field.entries();
        if (entries == null) {
            return new TypeMismatch<>(scope, field, "a list");
        }
        Field item = entries.listElement();
        Shape shape = Shape.ofEntries(scope, field, entries);
        Scope inside = scope.inside(entries);
        ColumnReader<T> items = new Required<>(element.open(inside, item), inside, item.name());
        return new ColumnReader<>() {
            @Override
            public ValueBatch<List<T>> read(Rows rows, int count) {
                int[] sizes = shape.read(rows, count);
                return split(items.read(rows, Shape.total(sizes)), sizes);
            }
        };
    }

    private static <T> ValueBatch<List<T>> split(ValueBatch<T> items, int[] sizes) {
        ValueBatch<List<T>> lists = new ValueBatch<>(sizes.length);
        for (int i = 0, start = 0; i < sizes.length; i++) {
            if (sizes[i] != Shape.ABSENT) {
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
            if (entries.writeIfEmpty(list == null ? Shape.ABSENT : list.size(), repetition) || list == null) {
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
