package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.ScratchLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A table on local disk whose clock a test moves. Its files and its commits get the time of that clock. */
final class AgingTable extends Clock {
    static final VacuumOptions FULL = VacuumOptions.defaults();
    static final VacuumOptions LITE = FULL.withLite(true);

    final Path root;
    final DeltaLog log;
    private final AtomicLong now =
            new AtomicLong(Instant.parse("2020-01-01T00:00:00Z").toEpochMilli());

    AgingTable(Path root, String... properties) {
        this.root = root;
        this.log = open(new Configuration(false), DeltaLogOptions.defaults());
        Transaction creation = log.createTable(StructType.of().add("id", PrimitiveType.LONG))
                .setProperty("delta.enableDeletionVectors", "true")
                .setProperty("delta.enableInCommitTimestamps", "true")
                .setProperty("delta.enableExpiredLogCleanup", "false");
        StringMap.of(properties).forEach(creation::setProperty);
        creation.commit("CREATE TABLE");
    }

    DeltaLog open(Configuration configuration, DeltaLogOptions options) {
        return DeltaLog.forTable(configuration, root.toString(), options.withClock(this));
    }

    void pass(Duration time) {
        now.addAndGet(time.toMillis());
    }

    void passDays(int days) {
        pass(Duration.ofDays(days));
    }

    /** Writes files that no commit names. */
    void store(String... paths) {
        for (String path : paths) {
            try {
                Files.createDirectories(root.resolve(path).getParent());
                stamp(Files.writeString(root.resolve(path), "abc"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void stamp(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(millis()));
    }

    static AddFile file(String logged) {
        return AddFile.builder()
                .path(logged)
                .partitionValues(StringMap.of())
                .size(3)
                .modificationTime(1)
                .dataChange(true)
                .stats("{\"numRecords\":100}")
                .build();
    }

    Transaction begin() {
        return log.snapshot().newTransaction();
    }

    void append(String... paths) {
        store(paths);
        begin().addAll(Stream.of(paths).map(path -> file(LogPaths.encode(path))).toList())
                .commit("WRITE");
    }

    List<AddFile> live(Snapshot snapshot) {
        try (Stream<AddFile> files = snapshot.files()) {
            return files.sorted(Comparator.comparing(AddFile::getPath)).toList();
        }
    }

    AddFile live(String path) {
        return live(log.snapshot()).stream()
                .filter(file -> file.decodedPath().equals(path))
                .findFirst()
                .orElseThrow();
    }

    void remove(String... paths) {
        begin().removeAll(Stream.of(paths)
                        .map(path -> live(path).remove(millis()))
                        .toList())
                .commit("DELETE");
    }

    /** Gives the file a new deletion vector, and returns the name of the vector's file. */
    String deleteRows(String path, int rows) throws IOException {
        DeletionVectors vectors = DeletionVectors.forTable(new Configuration(false), log.getTableRoot());
        DeletionVectorDescriptor vector = vectors.write(RowIndexes.of(LongStream.range(0, rows)));
        String name = vectors.location(vector).orElseThrow().getName();
        stamp(root.resolve(name));
        RowRemoval removal = live(path).removeRows(vector, true);
        begin().add(removal.getAdd())
                .remove(removal.getRemove().withDeletionTimestamp(millis()))
                .commit("DELETE");
        return name;
    }

    /** Commits lines as a foreign writer would, without a checksum. Single quotes stand for double ones. */
    void commitRaw(String... lines) throws IOException {
        String info = "{'commitInfo':{'inCommitTimestamp':" + millis() + "}}\n";
        Files.writeString(
                logFile(log.snapshot().getVersion() + 1, "json"), (info + String.join("\n", lines)).replace('\'', '"'));
    }

    static String add(String logged, String moreMembers) {
        return "{'add':{'path':'" + logged + "','partitionValues':{},'size':3,'modificationTime':1,'dataChange':true"
                + moreMembers + "}}";
    }

    Path logFile(long version, String suffix) {
        return root.resolve("_delta_log").resolve(ScratchLog.name(version, suffix));
    }

    /** The files and links outside the log. */
    List<String> stored() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .map(path -> root.relativize(path).toString())
                    .filter(path -> !path.startsWith("_delta_log/"))
                    .sorted()
                    .toList();
        }
    }

    /** Plans and applies a vacuum, and returns what it deleted. */
    List<String> vacuum(VacuumOptions options) {
        return Vacuum.plan(log, options).apply().getDeletedFiles().getExamples();
    }

    /** The operation, parameters and metrics of the newest commits, oldest first. */
    List<String> lastCommits(int count) {
        try (Stream<Commit> commits = log.changes(log.snapshot().getVersion() - count + 1)) {
            return commits.map(commit -> (CommitInfo) commit.getActions().get(0))
                    .map(info -> (info.getOperation().orElseThrow() + " "
                                    + info.getOperationParameters().orElseThrow() + " "
                                    + info.getOperationMetrics().orElse(JsonObject.empty()))
                            .replace("\"", ""))
                    .toList();
        }
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now.get());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
