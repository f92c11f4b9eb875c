package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.RowDigest;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Makes a table of orders from a seed, with parquet-java as Spark and Flink do, and stores the digests of its rows. The arguments are the
 * folder, the files, the rows in each, the partitions (0 for none), and whether vectors delete a tenth of the rows.
 */
public final class Orders {
    private static final String COLUMNS = """
            optional int64 id; optional int64 customer; optional int32 quantity; optional int32 store;
            optional int64 price (DECIMAL(10,2)); optional double discount; optional binary country (STRING);
            optional binary product (STRING); optional binary coupon (STRING); optional int32 shipped (DATE);
            optional int64 created (TIMESTAMP(MICROS,true));
            """;
    private static final List<String> COUNTRIES = List.of("AR", "BR", "DE", "FR", "IN", "JP", "NG", "US");
    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int DELETED_ONE_IN = 10;

    private final SplittableRandom random = new SplittableRandom(20_250_101);
    private final Configuration configuration = new Configuration();
    private final RowDigest all = new RowDigest();
    private final RowDigest selected = new RowDigest();
    private final Path table;
    private final int files;
    private final int rowsPerFile;
    private final int partitions;
    private final boolean vectors;
    private final MessageType schema;

    private Orders(String[] arguments) {
        table = Path.of(arguments[0]);
        files = Integer.parseInt(arguments[1]);
        rowsPerFile = Integer.parseInt(arguments[2]);
        partitions = Integer.parseInt(arguments[3]);
        vectors = Boolean.parseBoolean(arguments[4]);
        schema = MessageTypeParser.parseMessageType(
                "message row {" + COLUMNS + (partitions == 0 ? "optional int32 day (DATE);" : "") + "}");
    }

    public static void main(String[] arguments) throws IOException {
        new Orders(arguments).make();
    }

    private void make() throws IOException {
        for (int file = 0; file < files; file++) {
            write(file);
        }
        DeltaLog log = DeltaLog.forTable(configuration, table.toString());
        StructType partitionSchema =
                partitions == 0 ? StructType.of() : StructType.of().add("day", PrimitiveType.DATE);
        var unused = Convert.plan(log, partitionSchema).apply().orElseThrow();
        if (vectors) {
            deleteRows(log);
        }
        log.snapshot().checkpoint();
        Files.writeString(table.resolve(RowDigest.ALL), all.toString());
        Files.writeString(table.resolve(RowDigest.SELECTED), selected.toString());
    }

    private void write(int file) throws IOException {
        Path folder =
                partitions == 0 ? table : table.resolve("day=" + FIRST_DAY.plusDays((long) file * partitions / files));
        String name = "part-00000-" + new UUID(random.nextLong(), random.nextLong()) + ".c000.snappy.parquet";
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(Files.createDirectories(folder).resolve(name)))
                .withConf(configuration)
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            for (int position = 0; position < rowsPerFile; position++) {
                writer.write(order((long) file * rowsPerFile + position, vectors && position % DELETED_ONE_IN == 0));
            }
        }
    }

    private Group order(long id, boolean deleted) {
        long rows = (long) files * rowsPerFile;
        long days = id * Math.max(partitions, 1);
        long created = FIRST_DAY.toEpochDay() * MICROS_PER_DAY
                + days * (MICROS_PER_DAY / 1000) / rows * 1000
                + random.nextInt(1000);
        LocalDate day = FIRST_DAY.plusDays(days / rows);
        long customer = random.nextLong(10_000_000);
        int quantity = random.nextInt(1, 20);
        int store = random.nextInt(1000);
        long cents = random.nextLong(100, 100_000);
        int percent = random.nextInt(50);
        String country = COUNTRIES.get(random.nextInt(COUNTRIES.size()));
        String product = "product-" + random.nextInt(1_000_000, 1_800_000);
        String coupon = random.nextInt(5) == 0 ? Long.toHexString(random.nextLong()) : null;
        LocalDate shipped = day.plusDays(random.nextInt(10));
        if (!deleted) {
            for (RowDigest digest : id < rows / 100 ? List.of(all, selected) : List.of(all)) {
                digest.add(
                        id,
                        customer,
                        quantity,
                        store,
                        BigDecimal.valueOf(cents, 2),
                        percent,
                        country,
                        product,
                        coupon,
                        shipped,
                        created,
                        day);
            }
        }
        Group row = new SimpleGroup(schema)
                .append("id", id)
                .append("customer", customer)
                .append("quantity", quantity)
                .append("store", store)
                .append("price", cents)
                .append("discount", percent / 100.0)
                .append("country", country)
                .append("product", product)
                .append("shipped", (int) shipped.toEpochDay())
                .append("created", created);
        if (coupon != null) {
            row.add("coupon", coupon);
        }
        return partitions == 0 ? row.append("day", (int) day.toEpochDay()) : row;
    }

    private void deleteRows(DeltaLog log) {
        log.snapshot()
                .newTransaction()
                .setProperty("delta.enableDeletionVectors", "true")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES");
        RowIndexes deleted = RowIndexes.of(LongStream.iterate(0, row -> row < rowsPerFile, row -> row + DELETED_ONE_IN)
                .toArray());
        Transaction delete = log.snapshot().newTransaction();
        try (Stream<AddFile> live = delete.scan().files()) {
            live.forEach(file -> delete.deleteRows(file, deleted));
        }
        delete.commit("DELETE");
    }
}
