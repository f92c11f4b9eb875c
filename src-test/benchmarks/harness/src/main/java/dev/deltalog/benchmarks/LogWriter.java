package dev.deltalog.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes commits from a seed, with none of the libraries that are measured. */
final class LogWriter {
    /** File n holds the ids from n times this, so that a range of ids keeps a known share of the files. */
    static final long IDS_PER_FILE = 1000;

    static final String PROTOCOL = "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}\n";

    private static final long SEED = 20_250_101;
    static final int PARTITIONS = 365;
    static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    private static final long EPOCH = 1_735_689_600_000L;
    private static final String[] COUNTRIES = {"AR", "BR", "DE", "FR", "IN", "JP", "NG", "US"};
    private static final String[][] COLUMNS = {
        {"id", "long"}, {"customer", "long"}, {"quantity", "integer"}, {"store", "integer"}, {"price", "double"},
        {"discount", "double"}, {"country", "string"}, {"product", "string"}, {"shipped", "date"}, {"at", "timestamp"}
    };

    private static final String[] WORDS = {
        "São Paulo", "Zürich", "東京都", "Kraków", "Москва", "New York", "Reykjavík", "Lagos"
    };

    private final Dialect dialect;
    private final List<String> storedNames;
    private final SplittableRandom random = new SplittableRandom(SEED);
    private final List<DataFile> doomed = new ArrayList<>();
    private final List<DataFile> lasting = new ArrayList<>();
    private @Nullable Path store;
    private long version;
    private long files;

    private record DataFile(String path, String partitionValues, long size, String lastMembers) {}

    LogWriter() {
        this(Dialect.PLAIN);
    }

    LogWriter(Dialect dialect) {
        this.dialect = dialect;
        this.storedNames = Stream.concat(
                        Stream.of(COLUMNS).map(column -> dialect.physicalName(column[0])),
                        dialect.textColumns().stream())
                .toList();
    }

    /** A writer that also creates each data file in the table: empty, and as old as its commit. */
    static LogWriter storingFilesIn(Path table) {
        LogWriter writer = new LogWriter();
        writer.store = table;
        return writer;
    }

    static Path commitFile(Path table, long version) {
        return table.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version));
    }

    /** Writes a commit that removes every stored file that is still live. */
    void removeAll(Path table) throws IOException {
        doomed.addAll(lasting);
        commits(table, 1, 0);
    }

    long latestVersion() {
        return version - 1;
    }

    /** Writes commits that each add files, and remove a tenth of those that the commit before added. */
    void commits(Path table, int count, int adds) throws IOException {
        Files.createDirectories(table.resolve("_delta_log"));
        for (int i = 0; i < count; i++) {
            try (Writer out = Files.newBufferedWriter(commitFile(table, version))) {
                commit(out, adds);
            }
            version++;
        }
    }

    private void commit(Writer out, int adds) throws IOException {
        long time = time();
        String info = "{\"commitInfo\":{\"timestamp\":" + time + ",\"operation\":\"WRITE\",\"isBlindAppend\":false}}\n";
        out.write(dialect.hasInfoLast() ? "" : info);
        if (version == 0) {
            out.write(dialect.protocol());
            out.write(metadata(dialect, dialect.properties()));
        }
        for (DataFile file : doomed) {
            out.write(remove(file, time));
        }
        doomed.clear();
        adds(out, adds);
        out.write(dialect.hasInfoLast() ? info : "");
    }

    private long time() {
        return EPOCH + version * 60_000;
    }

    void adds(Writer out, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            LocalDate day = FIRST_DAY.plusDays(random.nextInt(PARTITIONS));
            UUID name = new UUID(random.nextLong(), random.nextLong());
            boolean isFlat = dialect == Dialect.UNPARTITIONED;
            String path = (isFlat ? "" : "day=" + day + "/") + "part-00000-" + name + ".c000.snappy.parquet";
            DataFile file = new DataFile(
                    path,
                    isFlat ? "{}" : partitionValues(day),
                    random.nextLong(1 << 20, 1 << 28),
                    dialect.lastMembers(files));
            out.write(add(file, time(), statistics(day)));
            if (++files % 10 == 0) {
                doomed.add(file);
            } else if (store != null) {
                lasting.add(file);
            }
            if (store != null) {
                create(store.resolve(path));
            }
        }
    }

    private void create(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
        Files.setLastModifiedTime(Files.createFile(file), FileTime.fromMillis(time()));
    }

    static String metadata(Map<String, String> properties) {
        return metadata(Dialect.PLAIN, properties);
    }

    private static String metadata(Dialect dialect, Map<String, String> properties) {
        List<String> fields = new ArrayList<>();
        for (String[] column : COLUMNS) {
            fields.add(dialect.field(column[0], column[1], fields.size() + 1));
        }
        dialect.textColumns().forEach(name -> fields.add(dialect.field(name, "string", fields.size() + 1)));
        return metadata(dialect, fields, properties);
    }

    /** A line for a table with these fields, which is partitioned by one more. */
    static String metadata(List<String> fields, Map<String, String> properties) {
        return metadata(Dialect.PLAIN, fields, properties);
    }

    private static String metadata(Dialect dialect, List<String> fields, Map<String, String> properties) {
        String schema = "{\"type\":\"struct\",\"fields\":[" + String.join(",", fields) + ","
                + dialect.field("day", "date", fields.size() + 1) + "]}";
        StringJoiner configuration = new StringJoiner(",", "{", "}").add("\"delta.enableExpiredLogCleanup\":\"false\"");
        properties.forEach((key, value) -> configuration.add(quoted(key) + ":" + quoted(value)));
        return "{\"metaData\":{\"id\":\"" + new UUID(SEED, SEED) + "\",\"format\":{\"provider\":\"parquet\","
                + "\"options\":{}},\"schemaString\":" + quoted(schema) + ",\"partitionColumns\":["
                + (dialect == Dialect.UNPARTITIONED ? "" : "\"day\"") + "],"
                + "\"configuration\":" + configuration + ",\"createdTime\":" + EPOCH + "}}\n";
    }

    static String field(String name, String type) {
        return "{\"name\":\"" + name + "\",\"type\":\"" + type + "\",\"nullable\":true,\"metadata\":{}}";
    }

    static String add(String path, LocalDate day, long size, long time, String statistics) {
        return add(new DataFile(path, partitionValues(day), size, ""), time, statistics);
    }

    private static String partitionValues(LocalDate day) {
        return "{\"day\":\"" + day + "\"}";
    }

    private static String add(DataFile file, long time, String statistics) {
        return "{\"add\":{\"path\":\"" + file.path + "\",\"partitionValues\":" + file.partitionValues + ",\"size\":"
                + file.size + ",\"modificationTime\":" + time + ",\"dataChange\":true,\"stats\":" + quoted(statistics)
                + file.lastMembers + "}}\n";
    }

    private static String remove(DataFile file, long time) {
        return "{\"remove\":{\"path\":\"" + file.path + "\",\"deletionTimestamp\":" + time + ",\"dataChange\":true,"
                + "\"extendedFileMetadata\":true,\"partitionValues\":" + file.partitionValues + ",\"size\":" + file.size
                + file.lastMembers + "}}\n";
    }

    private String statistics(LocalDate day) {
        List<Object> nulls = new ArrayList<>();
        for (int column = 0; column < storedNames.size(); column++) {
            nulls.add(column == 0 ? 0 : random.nextInt(20));
        }
        return "{\"numRecords\":" + random.nextInt(500, 1000) + ",\"minValues\":" + byColumn(bounds(day, 0))
                + ",\"maxValues\":" + byColumn(bounds(day, 1)) + ",\"nullCount\":" + byColumn(nulls) + "}";
    }

    private String byColumn(List<Object> values) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int column = 0; column < values.size(); column++) {
            Object value = values.get(column);
            members.add(quoted(storedNames.get(column)) + ":"
                    + (value instanceof Number ? value : quoted(value.toString())));
        }
        return members.toString();
    }

    /** Minima (side 0) come from the lower half of each column's range, and maxima (side 1) from the upper. */
    private List<Object> bounds(LocalDate day, int side) {
        List<Object> bounds = new ArrayList<>(List.of(
                files * IDS_PER_FILE + side * (IDS_PER_FILE - 1),
                half(side, 5_000_000),
                half(side, 50),
                half(side, 500),
                half(side, 50_000) / 100.0,
                half(side, 25) / 100.0,
                COUNTRIES[half(side, COUNTRIES.length / 2)],
                "product-" + (1_000_000 + half(side, 400_000)),
                day.plusDays(half(side, 5)),
                day + "T" + (10 + half(side, 6)) + ":" + random.nextInt(10, 60) + ":" + random.nextInt(10, 60) + "."
                        + random.nextInt(100, 1000) + "Z"));
        while (bounds.size() < storedNames.size()) {
            bounds.add("item " + (100_000 + half(side, 400_000)) + " from " + WORDS[random.nextInt(WORDS.length)]);
        }
        return bounds;
    }

    private int half(int side, int width) {
        return side * width + random.nextInt(width);
    }

    private static String quoted(String json) {
        return '"' + json.replace("\"", "\\\"") + '"';
    }
}
