package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads partition values from directories named as Hive names them, such as {@code day=2025-03-01}. */
public final class HivePartitions {
    private static final Pattern MIDNIGHT =
            Pattern.compile("([^ T]+)[ T]00:00(:00(\\.0+)?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?");

    private static final List<PrimitiveType> SUGGESTED = List.of(
            PrimitiveType.INTEGER,
            PrimitiveType.LONG,
            PrimitiveType.DOUBLE,
            PrimitiveType.BOOLEAN,
            PrimitiveType.DATE,
            PrimitiveType.TIMESTAMP_NTZ,
            PrimitiveType.TIMESTAMP);

    private HivePartitions() {}

    /** One directory's name and value, decoded. */
    private record Level(String name, String value) {
        boolean names(TableColumn column) {
            return name.equalsIgnoreCase(column.toString())
                    || name.equalsIgnoreCase(column.physicalPath().get(0));
        }
    }

    /**
     * The values to log for a file whose directories name exactly these columns, in order.
     *
     * @param directory from the table's root
     * @param file for messages
     */
    public static StringMap exactly(List<TableColumn> columns, String directory, StoredFile file) {
        List<Level> levels = levels(directory);
        if (levels.size() != columns.size()
                || IntStream.range(0, levels.size())
                        .anyMatch(i -> !levels.get(i).names(columns.get(i)))) {
            throw new DeltaLogException(file + ": its directories name the partition columns "
                    + levels.stream().map(Level::name).toList() + ", but " + columns + " were given");
        }
        return values(columns, levels, file);
    }

    /** The same, for a file whose directories may come in any order, and name other things too. */
    public static StringMap among(List<TableColumn> columns, String directory, StoredFile file) {
        return values(columns, levels(directory), file);
    }

    /** What the first directory that names the column says, unchecked. Empty for null too. */
    public static Optional<String> valueIn(String directory, TableColumn column) {
        return levels(directory).stream()
                .filter(level -> level.names(column))
                .findFirst()
                .map(level -> logged(level.value(), column.type()));
    }

    /** The text to log for a directory's value, unchecked. pandas has no dates, and names a day by its midnight. */
    public static @Nullable String logged(String text, DataType type) {
        if (text.isEmpty() || text.equals(PartitionText.HIVE_NULL)) {
            return null;
        }
        Matcher midnight = MIDNIGHT.matcher(text);
        return type == PrimitiveType.DATE && midnight.matches() ? midnight.group(1) : text;
    }

    /** The columns that the first partitioned directory names, each with a type that fits its values in all of them. */
    public static StructType suggest(List<String> directories) {
        List<List<Level>> all = directories.stream().map(HivePartitions::levels).toList();
        return StructType.of(all.stream()
                .filter(levels -> !levels.isEmpty())
                .limit(1)
                .flatMap(List::stream)
                .map(Level::name)
                .distinct()
                .map(name -> StructField.of(name, typeOf(name, all), true))
                .toList());
    }

    private static DataType typeOf(String name, List<List<Level>> directories) {
        List<String> values = directories.stream()
                .flatMap(List::stream)
                .filter(level ->
                        level.name().equalsIgnoreCase(name) && logged(level.value(), PrimitiveType.STRING) != null)
                .map(Level::value)
                .toList();
        return SUGGESTED.stream()
                .filter(type -> !values.isEmpty() && values.stream().allMatch(text -> fits(text, type)))
                .findFirst()
                .orElse(PrimitiveType.STRING);
    }

    /** A number must keep its spelling, or the postcode 01234 and the release 1.10 would change. */
    private static boolean fits(String text, DataType type) {
        Object value = TypedValues.parse(Objects.requireNonNull(logged(text, type)), type);
        if (value instanceof Number) {
            return value.toString().equals(text) || value.toString().equals(text + ".0");
        }
        return value != null && (!TypedValues.isWallClock(type) || !text.endsWith("Z"));
    }

    private static List<Level> levels(String directory) {
        return Stream.of(directory.split("/", -1))
                .map(name -> name.split("=", 2))
                .filter(parts -> parts.length == 2)
                .map(parts -> new Level(PercentCoding.decode(parts[0]), PercentCoding.decode(parts[1])))
                .toList();
    }

    private static StringMap values(List<TableColumn> columns, List<Level> levels, StoredFile file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (TableColumn column : columns) {
            List<String> found = levels.stream()
                    .filter(level -> level.names(column))
                    .map(Level::value)
                    .distinct()
                    .toList();
            if (found.size() != 1) {
                throw new DeltaLogException(file + ": " + (found.isEmpty() ? "no directory" : "more than one directory")
                        + " on its path is named " + column
                        + "=VALUE, so its partition is not known. Give the value, as with --partition");
            }
            values.put(column.physicalPath().get(0), checked(found.get(0), column, file));
        }
        return StringMap.copyOf(values);
    }

    private static @Nullable String checked(String text, TableColumn column, StoredFile file) {
        String logged = logged(text, column.type());
        try {
            PartitionText.parse(logged, column);
        } catch (DeltaLogException e) {
            throw new DeltaLogException(file + ": " + e.getMessage(), e);
        }
        return logged;
    }
}
