package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.ColumnTypes;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Struct;
import dev.deltalog.runtime.internal.parquet.columns.TypedColumn;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.columns.ValueKind;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.LegacyCalendar;
import org.jspecify.annotations.Nullable;

/** An add's statistics text: the {@code stats} column, or where that is null, {@code stats_parsed} put into JSON. */
final class StatsColumn {
    private final Scope scope;
    private final @Nullable Field parsedField;
    private @Nullable ColumnReader<String> json;
    private @Nullable StatsJson parsed;

    StatsColumn(Scope scope) {
        Field field = scope.parent().child(ColumnNames.PARSED_STATS);
        this.scope = scope;
        this.parsedField = field == null || scope.slice().lacks(field) ? null : field;
    }

    ValueBatch<String> read(Rows rows) {
        if (json == null) {
            json = new Struct(scope).optional(ColumnNames.STATS, ColumnTypes.STRING);
        }
        ValueBatch<String> texts = json.read(rows, rows.size());
        if (parsedField != null && texts.firstGap() >= 0) {
            fillGaps(rows, texts, parsedField);
        }
        return texts;
    }

    private void fillGaps(Rows rows, ValueBatch<String> texts, Field field) {
        boolean[] missing = new boolean[rows.size()];
        for (int i = 0; i < missing.length; i++) {
            missing[i] = !texts.has(i);
        }
        if (parsed == null) {
            parsed = new StatsJson(scope, field);
        }
        ValueBatch<String> rendered = parsed.read(rows.keep(missing));
        for (int i = 0, next = 0; i < missing.length; i++) {
            if (missing[i]) {
                texts.set(i, rendered.orNull(next++));
            }
        }
    }

    /**
     * Whether a parsed statistic is of a type whose meaning is certain. Others are left out, so they rule no file out.
     */
    static boolean isUsable(Field field) {
        ValueKind kind = ValueKind.of(field);
        return field.repetition() == 0 && kind != ValueKind.OTHER && kind != ValueKind.BYTES;
    }

    /** Reads one statistic, without the dates and times that the file keeps in another calendar. */
    static ValueBatch<Object> readBounds(TypedColumn column, Scope scope, Rows rows) {
        ValueBatch<Object> values = column.read(rows, rows.size());
        if (scope.slice().file().usesLegacyCalendar()) {
            for (int i = 0; i < values.size(); i++) {
                if (LegacyCalendar.mayShift(values.orNull(i))) {
                    values.set(i, null);
                }
            }
        }
        return values;
    }
}
