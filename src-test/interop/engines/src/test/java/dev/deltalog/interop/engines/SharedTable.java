package dev.deltalog.interop.engines;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** A table of {@code id BIGINT}, partitioned by {@code zone STRING}, as a service that writes its own files uses it. */
public final class SharedTable {
    final java.nio.file.Path root;
    final DeltaLog log;
    private final Configuration configuration = new Configuration();

    SharedTable(java.nio.file.Path root) {
        this.root = root;
        this.log = DeltaLog.forTable(configuration, root.toString());
    }

    /** Appends one file that holds the ids from {@code first} to {@code last}. */
    void append(String zone, long first, long last) throws IOException {
        Snapshot snapshot = log.snapshot();
        Metadata metadata = snapshot.getMetadata();
        java.nio.file.Path file = root.resolve("in " + zone + "+%").resolve(UUID.randomUUID() + ".parquet");
        writeRows(file, snapshot.getSchema().field("id").orElseThrow(), first, last);
        FileStatistics statistics = FileStatistics.builder(metadata)
                .numRecords(last - first + 1)
                .min("id", first)
                .max("id", last)
                .nullCount("id", 0)
                .build();
        snapshot.newTransaction()
                .add(AddFile.builder()
                        .path(FileLocations.toLogPath(new Path(root.toUri()), new Path(file.toUri())))
                        .partitionValues(PartitionValues.of(metadata).write(Map.of("zone", zone)))
                        .size(Files.size(file))
                        .modificationTime(Files.getLastModifiedTime(file).toMillis())
                        .dataChange(true)
                        .stats(statistics.toJson())
                        .build())
                .parameter("mode", "Append")
                .metric("numOutputRows", last - first + 1)
                .commit("WRITE");
    }

    private static void writeRows(java.nio.file.Path file, StructField id, long first, long last) throws IOException {
        Type column = Types.optional(PrimitiveTypeName.INT64).named(id.physicalName());
        MessageType schema = new MessageType(
                "row",
                id.columnId().map(number -> column.withId(number.intValue())).orElse(column));
        Files.createDirectories(file.getParent());
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .build()) {
            for (long value = first; value <= last; value++) {
                writer.write(new SimpleGroup(schema).append(id.physicalName(), value));
            }
        }
    }

    /** Deletes one row of the only file in a zone, by a deletion vector in a file of its own. */
    void deleteRow(String zone, long rowIndex) {
        var transaction = log.snapshot().newTransaction();
        DeletionVectors vectors = DeletionVectors.forTable(configuration, new Path(root.toUri()));
        try (Stream<AddFile> files = transaction
                .scan()
                .filter(Expressions.parse("zone = '" + zone + "'"))
                .files()) {
            AddFile file = files.findFirst().orElseThrow();
            RowRemoval removal =
                    file.removeRows(vectors.write(vectors.deletedRows(file).union(RowIndexes.of(rowIndex))), true);
            transaction.add(removal.getAdd()).remove(removal.getRemove()).commit("DELETE");
        }
    }

    /** The live files that deltalog lists, to compare with {@link Kernel#describeFiles}. */
    public static List<String> describeFiles(DeltaLog log) {
        try (Stream<AddFile> files = log.snapshot().files()) {
            return files.map(file -> file.getPath() + " " + file.getSize() + " "
                            + file.getDeletionVector().map(DeletionVectorDescriptor::getPathOrInlineDv) + " "
                            + file.getBaseRowId())
                    .sorted()
                    .toList();
        }
    }

    /** Writes a checkpoint, and gives its sidecars. They are small, so that a few files fill several. */
    List<Path> checkpointInSidecarsOf(long rows) {
        TableContext table = TableContext.of(configuration, log.getTableRoot(), DeltaLogOptions.defaults());
        return Checkpointer.checkpoint(TableState.latest(table), rows).sidecars();
    }

    long countRows() {
        try (Stream<AddFile> files = log.snapshot().files()) {
            return files.mapToLong(file -> file.numLogicalRecords().orElseThrow())
                    .sum();
        }
    }

    /** Takes the log's files past their retention. */
    void age() throws IOException {
        Instant time = Instant.now().minus(Duration.ofDays(40));
        try (Stream<java.nio.file.Path> files = Files.walk(root.resolve("_delta_log"))) {
            // A checksum is written after its commit.
            for (java.nio.file.Path file : files.sorted(
                            Comparator.comparing(path -> path.toString().replace(".crc", ".json.crc")))
                    .toList()) {
                time = time.plusMillis(5);
                Files.setLastModifiedTime(file, FileTime.from(time));
            }
        }
    }
}
