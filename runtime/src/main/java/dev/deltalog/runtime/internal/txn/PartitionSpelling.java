package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.DateTimes;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells the partition values that this library can read and other engines cannot, such as {@code 1e2} for an integer. */
final class PartitionSpelling {
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern FLOATING = Pattern.compile("-?\\d+(\\.\\d+)?(E-?\\d+)?");
    private static final Pattern WALL_CLOCK =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.(\\d+))?");
    private static final Pattern IN_UTC = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.(\\d+))?Z");

    private final List<TableColumn> columns;
    private final Map<StringMap, StringMap> respelled = new HashMap<>();

    PartitionSpelling(TableLayout table) {
        this.columns = table.partitionColumns();
    }

    /** A value that is not valid stays as it is, for the rules to refuse. */
    StringMap of(StringMap values) {
        return respelled.computeIfAbsent(values, unused -> {
            StringMap result = values;
            for (TableColumn column : columns) {
                String key = column.physicalPath().get(0);
                String text = values.get(key);
                if ("".equals(text)) {
                    // The specification reads this as null, but Delta Spark fails to cast it.
                    result = result.with(key, null);
                } else if (text != null && !isUsual(text, column.type())) {
                    result = result.with(key, respell(text, column));
                }
            }
            return result;
        });
    }

    private static boolean isUsual(String text, DataType type) {
        if (TypedValues.isIntegral(type) || TypedValues.isFloating(type)) {
            return (TypedValues.isIntegral(type) ? INTEGER : FLOATING)
                    .matcher(text)
                    .matches();
        }
        if (TypedValues.isTimestamp(type)) {
            Matcher time = (TypedValues.isInstant(type) && text.endsWith("Z") ? IN_UTC : WALL_CLOCK).matcher(text);
            return time.matches()
                    && time.end(1) - time.start(1) <= TimePrecision.of(type).digits();
        }
        return type == PrimitiveType.STRING || type == PrimitiveType.BINARY;
    }

    private static @Nullable String respell(String text, TableColumn column) {
        // A time without a zone is in its writer's zone, so it must not gain one.
        DataType type = column.type();
        if (TypedValues.isInstant(type) && DateTimes.parseTimestamp(text) instanceof LocalDateTime local) {
            return TimePrecision.of(type).isFiner(local) ? text : PartitionText.spell(local, type);
        }
        try {
            return PartitionText.format(PartitionText.parse(text, column), column);
        } catch (DeltaLogException invalid) {
            return text;
        }
    }
}
