package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.json.SharedMaps;
import dev.deltalog.runtime.internal.parquet.format.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map of strings: a repeated group of two fields, under any names. Equal maps in nearby rows share one object. */
final class StringMapType implements ColumnType<StringMap> {

    @Override
    public ColumnReader<StringMap> open(Scope scope, Field field) {
        Field entries = field.entries();
        if (entries == null || entries.children().size() != 2) {
            return new TypeMismatch<>(scope, field, "a map");
        }
        return new Reader(scope, field, entries);
    }

    @Override
    public Sink<StringMap> create(Group parent, String name) {
        Group entries = parent.map(name);
        Sink<String> keys = ScalarSink.requiredString(entries, "key");
        Sink<String> values = ColumnTypes.STRING.create(entries, "value");
        return (map, repetition) -> {
            if (entries.writeIfEmpty(map == null ? EntryCounts.ABSENT : map.size(), repetition) || map == null) {
                return;
            }
            int level = repetition;
            for (Map.Entry<String, @Nullable String> entry : map.entrySet()) {
                keys.write(entry.getKey(), level);
                values.write(entry.getValue(), level);
                level = entries.repetition();
            }
        };
    }

    private static final class Reader implements ColumnReader<StringMap> {
        private final SharedMaps shared = new SharedMaps();
        private final Scope scope;
        private final Field field;
        private final EntryCounts entryCounts;
        private final ColumnReader<String> keys;
        private final ColumnReader<String> values;

        Reader(Scope scope, Field field, Field entries) {
            int keyAt = entries.children().get(1).name().equals("key") ? 1 : 0;
            Field key = entries.children().get(keyAt);
            Scope inside = scope.inside(entries);
            this.scope = scope;
            this.field = field;
            this.entryCounts = EntryCounts.ofEntries(scope, field, entries);
            this.keys = new Required<>(ColumnTypes.STRING.open(inside, key), inside, key.name());
            this.values = ColumnTypes.STRING.open(inside, entries.children().get(1 - keyAt));
        }

        @Override
        public ValueBatch<StringMap> read(Rows rows, int count) {
            int[] sizes = entryCounts.read(rows, count);
            int total = EntryCounts.total(sizes);
            ValueBatch<String> allKeys = total == 0 ? new ValueBatch<>(0) : keys.read(rows, total);
            ValueBatch<String> allValues = total == 0 ? allKeys : values.read(rows, total);
            ValueBatch<StringMap> maps = new ValueBatch<>(count);
            for (int i = 0, next = 0; i < count; i++) {
                if (sizes[i] != EntryCounts.ABSENT) {
                    shared.begin();
                    for (int end = next + sizes[i]; next < end; next++) {
                        shared.put(allKeys.get(next), allValues.orNull(next));
                    }
                    maps.set(i, finish());
                }
            }
            return maps;
        }

        private StringMap finish() {
            try {
                return shared.end();
            } catch (DeltaLogException e) {
                throw scope.corrupt(field, String.valueOf(e.getMessage()));
            }
        }
    }
}
