package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.TypedColumn;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.columns.ValueKind;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.stats.BoundText;
import dev.deltalog.runtime.internal.text.Z85;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts {@code stats_parsed}, or a field under it, into the JSON that its writer would have logged. */
final class StatsJson {
    private final Scope scope;
    private final String label;
    private final List<StatsJson> children = new ArrayList<>();
    private final @Nullable TypedColumn column;

    /** The value of a variant bound, or null. For a variant, {@link #column} holds its metadata. */
    private final @Nullable TypedColumn variantValue;

    private ValueBatch<Object> values = new ValueBatch<>(0);

    StatsJson(Scope scope, Field field) {
        this.scope = scope;
        this.label = BoundText.label(field.name());
        Field metadata = bytes(field.child("metadata"));
        Field value = bytes(field.child("value"));
        boolean shredded = metadata != null && field.child("typed_value") != null;
        if (metadata != null && value != null && field.children().size() == 2) {
            column = new TypedColumn(scope, metadata);
            variantValue = new TypedColumn(scope, value);
            return;
        }
        column = StatsColumn.isUsable(field) ? new TypedColumn(scope, field) : null;
        variantValue = null;
        // A shredded variant's bounds would have to be assembled again. Leaving a bound out is always allowed.
        for (Field child : shredded ? List.<Field>of() : field.children()) {
            children.add(new StatsJson(scope, child));
        }
    }

    private static @Nullable Field bytes(@Nullable Field field) {
        return field != null && field.repetition() == 0 && ValueKind.of(field) == ValueKind.BYTES ? field : null;
    }

    /** The text for each row, absent where no statistic is set. */
    ValueBatch<String> read(Rows rows) {
        load(rows);
        ValueBatch<String> texts = new ValueBatch<>(rows.size());
        StringBuilder json = new StringBuilder();
        for (int i = 0; i < rows.size(); i++) {
            json.setLength(0);
            if (appendObject(i, json)) {
                texts.set(i, json.toString());
            }
        }
        return texts;
    }

    private void load(Rows rows) {
        if (column != null) {
            values = StatsColumn.readBounds(column, scope, rows);
        }
        if (variantValue != null) {
            joinVariants(variantValue.read(rows, rows.size()));
        }
        for (StatsJson child : children) {
            child.load(rows);
        }
    }

    private void joinVariants(ValueBatch<Object> tails) {
        for (int i = 0; i < values.size(); i++) {
            if (values.orNull(i) instanceof byte[] head && tails.orNull(i) instanceof byte[] tail) {
                byte[] joined = Arrays.copyOf(head, head.length + tail.length);
                System.arraycopy(tail, 0, joined, head.length, tail.length);
                values.set(i, Z85.encode(joined));
            } else {
                values.set(i, null);
            }
        }
    }

    /** Appends this struct as an object, and says whether that has any member. */
    private boolean appendObject(int row, StringBuilder json) {
        int empty = json.append('{').length();
        for (StatsJson child : children) {
            int before = json.length();
            json.append(before == empty ? "" : ",").append(child.label);
            if (!child.append(row, json)) {
                json.setLength(before);
            }
        }
        return json.append('}').length() > empty + 1;
    }

    private boolean append(int row, StringBuilder json) {
        if (column == null) {
            return appendObject(row, json);
        }
        Object value = values.orNull(row);
        if (value != null) {
            BoundText.append(value, json);
        }
        return value != null;
    }
}
