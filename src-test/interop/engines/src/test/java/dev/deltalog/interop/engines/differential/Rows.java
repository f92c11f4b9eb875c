package dev.deltalog.interop.engines.differential;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The model of a table: its rows by id. A row or a struct is a map by logical name that leaves nulls out, so a new column
 * changes nothing. {@link Values} says what the maps hold.
 */
record Rows(NavigableMap<Long, Map<String, Object>> byId) {
    /** The column that every table has and keeps. */
    static final String ID = "id";

    static final Rows NONE = of(List.of());

    static Rows of(Collection<Map<String, Object>> rows) {
        NavigableMap<Long, Map<String, Object>> byId = new TreeMap<>();
        rows.forEach(row -> byId.put(((BigDecimal) row.get(ID)).longValueExact(), row));
        return new Rows(byId);
    }

    List<Long> ids() {
        return List.copyOf(byId.keySet());
    }

    List<Map<String, Object>> list() {
        return List.copyOf(byId.values());
    }

    Rows plus(Rows others) {
        return of(Stream.concat(list().stream(), others.list().stream()).toList());
    }

    Rows without(Collection<Long> ids) {
        return only(ids().stream().filter(id -> !ids.contains(id)).toList());
    }

    Rows only(Collection<Long> ids) {
        return of(ids.stream().map(byId::get).toList());
    }

    Rows where(Predicate<Map<String, Object>> condition) {
        return of(list().stream().filter(condition).toList());
    }

    Rows dropping(Column column) {
        return editing(column.parent(), struct -> struct.remove(column.name()));
    }

    Rows renaming(Column column, String name) {
        return editing(
                column.parent(),
                struct ->
                        Optional.ofNullable(struct.remove(column.name())).ifPresent(value -> struct.put(name, value)));
    }

    private Rows editing(Column struct, Consumer<Map<String, Object>> edit) {
        return of(list().stream()
                .map(row -> Values.struct(edited(row, struct.path(), edit)))
                .toList());
    }

    private static Object edited(Object value, List<String> path, Consumer<Map<String, Object>> edit) {
        if (value instanceof List<?> entries) {
            return entries.stream().map(entry -> edited(entry, path, edit)).toList();
        }
        Map<String, Object> copy = new TreeMap<>(Values.struct(value));
        if (path.isEmpty()) {
            edit.accept(copy);
        } else {
            copy.computeIfPresent(path.get(0), (name, inner) -> edited(inner, path.subList(1, path.size()), edit));
        }
        return copy;
    }
}
