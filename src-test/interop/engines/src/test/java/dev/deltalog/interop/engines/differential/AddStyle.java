package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Ways to describe a file other than the usual one. Each means the same rows, so Spark must read those or we must refuse. */
enum AddStyle {
    USUAL((table, add) -> add),
    NO_STATISTICS((table, add) -> add.withStats(Optional.empty())),
    ONLY_A_COUNT((table, add) ->
            add.withStats("{\"numRecords\":" + add.numPhysicalRecords().orElseThrow() + "}")),
    ABSOLUTE_PATH((table, add) -> add.withPath(table.root().toUri() + add.getPath())),
    EMPTY_FOR_NULL((table, add) -> {
        Map<String, String> values = new LinkedHashMap<>(add.getPartitionValues());
        values.replaceAll((key, value) -> value == null ? "" : value);
        return add.withPartitionValues(StringMap.copyOf(values));
    }),
    PLUS_SIGN(respelling("^(\\d[\\d.]*)$", "+$1")),
    LEADING_ZERO(respelling("^(-?)(\\d[\\d.]*)$", "$10$2")),
    EXPONENT(respelling("^(-?[\\d.]+)$", "$1e0")),
    TRAILING_ZERO(respelling("^(-?\\d+)$", "$1.0")),
    SPACES(respelling("^(.+)$", " $1 ")),
    CAPITALS(respelling("^true$", "TRUE")),
    SHORT_MONTH(respelling("^(\\d{4})-0", "$1-")),
    DATE_WITH_TIME(respelling("^(\\d{4}-..-..)$", "$1 00:00:00")),
    TIME_AFTER_T(respelling("^(\\d{4}-..-..) ", "$1T")),
    TIME_WITHOUT_ZONE(respelling("^(.*)T(.*)Z$", "$1 $2")),
    TIME_WITH_OFFSET(respelling("Z$", "+00:00"));

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiFunction<Table, AddFile, AddFile> change;

    AddStyle(BiFunction<Table, AddFile, AddFile> change) {
        this.change = change;
    }

    AddFile apply(Table table, AddFile add) {
        return change.apply(table, add);
    }

    /** Rewrites partition values, but for those of strings and binaries, which have only one spelling. */
    private static BiFunction<Table, AddFile, AddFile> respelling(String pattern, String replacement) {
        return (table, add) -> {
            StringMap values = add.getPartitionValues();
            for (StructField field : table.schema().getFields()) {
                String value = values.get(field.physicalName());
                if (value != null
                        && field.getType() != PrimitiveType.STRING
                        && field.getType() != PrimitiveType.BINARY) {
                    values = values.with(field.physicalName(), value.replaceFirst(pattern, replacement));
                }
            }
            return add.withPartitionValues(values);
        };
    }
}
