package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A table on local disk, for a test to write to, age or damage. */
public final class TableFixture {
    public static final StructType SCHEMA =
            StructType.of().add("id", PrimitiveType.LONG).add("p", PrimitiveType.INTEGER);

    public static final Path SAMPLE = Path.of(System.getProperty("deltalog.root"), "docs", "examples", "orders");

    private static final Configuration CONFIGURATION = new Configuration(false);

    public final Path root;
    public final DeltaLog log;
    private final AtomicReference<Clock> clock = new AtomicReference<>(Clock.systemUTC());

    /** Whatever is at the root, which may be nothing yet. */
    public TableFixture(Path root) {
        this.root = root;
        this.log = open();
    }

    /** An empty table with the columns {@code id} and {@code p}, partitioned by {@code p}. */
    public static TableFixture create(Path root, String... properties) {
        TableFixture table = new TableFixture(root);
        table.log.createTable(metadata(properties)).commit("CREATE TABLE");
        return table;
    }

    /** An empty table without partitions, whose clock stands until a test moves it. Its files and commits get that time. */
    public static TableFixture withStoppedClock(Path root, String... properties) {
        TableFixture table = new TableFixture(root);
        table.clock.set(Clock.fixed(Instant.parse("2020-01-01T00:00:00Z"), ZoneOffset.UTC));
        Transaction creation = table.log
                .createTable(StructType.of().add("id", PrimitiveType.LONG))
                .setProperty("delta.enableDeletionVectors", "true")
                .setProperty("delta.enableInCommitTimestamps", "true")
                .setProperty("delta.enableExpiredLogCleanup", "false");
        StringMap.of(properties).forEach(creation::setProperty);
        creation.commit("CREATE TABLE");
        return table;
    }

    /** A copy of the sample table's log, versions 0 to 4. */
    public static TableFixture sampleIn(Path folder) throws IOException {
        TableFixture copy = new TableFixture(folder.resolve("orders"));
        Files.createDirectories(copy.logFile(""));
        try (Stream<Path> files = Files.list(SAMPLE.resolve("_delta_log"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.logFile(file.getFileName().toString()));
            }
        }
        return copy;
    }

    public DeltaLog open() {
        return open(CONFIGURATION, DeltaLogOptions.defaults());
    }

    public DeltaLog open(Configuration configuration, DeltaLogOptions options) {
        return DeltaLog.forTable(configuration, root.toString(), options.withClock(clock()));
    }

    public Clock clock() {
        InstantSource source = () -> clock.get().instant();
        return source.withZone(ZoneOffset.UTC);
    }

    public long millis() {
        return clock.get().millis();
    }

    public void pass(Duration time) {
        clock.updateAndGet(before -> Clock.offset(before, time));
    }

    public void passDays(int days) {
        pass(Duration.ofDays(days));
    }

    public static Metadata metadata(String... properties) {
        return Metadata.builder()
                .schemaString(SCHEMA.toJson())
                .partitionColumns(List.of("p"))
                .configuration(StringMap.of(properties))
                .build();
    }

    /** A file of ten rows. */
    public static AddFile file(String path, int partition) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of("p", Integer.toString(partition)))
                .size(100)
                .modificationTime(1)
                .dataChange(true)
                .stats("{\"numRecords\":10,\"minValues\":{\"id\":0},\"maxValues\":{\"id\":9},\"nullCount\":{\"id\":0}}")
                .build();
    }

    /** A file of a hundred rows, for a table without partitions. */
    public static AddFile file(String logged) {
        return AddFile.builder()
                .path(logged)
                .partitionValues(StringMap.of())
                .size(3)
                .modificationTime(1)
                .dataChange(true)
                .stats("{\"numRecords\":100}")
                .build();
    }

    /** An add for a table without partitions, for {@link #commitRaw}. */
    public static String addLine(String logged, String moreMembers) {
        return "{'add':{'path':'" + logged + "','partitionValues':{},'size':3,'modificationTime':1,'dataChange':true"
                + moreMembers + "}}";
    }

    /** An add of the sample's layout, with more members if any are given. Single quotes stand for double ones. */
    public static String sampleAddLine(String path, String moreMembers) {
        return "{'add':{'path':'" + path + "','partitionValues':{'day':'2025-03-04'},'size':2048,'modificationTime':1,"
                + "'dataChange':true" + (moreMembers.isEmpty() ? "" : "," + moreMembers) + "}}";
    }

    public static String name(long version, String suffix) {
        return String.format(Locale.ROOT, "%020d.%s", version, suffix);
    }

    public static Transaction read(Transaction transaction, String predicate) {
        try (Stream<AddFile> files =
                transaction.scan().filter(Expressions.parse(predicate)).files()) {
            files.forEach(file -> {});
        }
        return transaction;
    }

    public static Transaction deleteRows(Transaction transaction, AddFile file, long... rows) {
        RowRemoval removal = file.removeRows(DeletionVectors.inline(RowIndexes.of(rows)), true);
        return transaction.add(removal.getAdd()).remove(removal.getRemove());
    }

    public static List<AddFile> files(Snapshot snapshot) {
        try (Stream<AddFile> files = snapshot.files()) {
            return files.toList();
        }
    }

    public static List<String> paths(Snapshot snapshot) {
        return files(snapshot).stream().map(AddFile::getPath).sorted().toList();
    }

    public Transaction begin() {
        return log.snapshot().newTransaction();
    }

    public long append(String path, int partition) {
        return begin().add(file(path, partition)).commit("WRITE").getVersion();
    }

    /** Stores the files, and commits them to a table without partitions. */
    public void storeAndAppend(String... paths) {
        store(paths);
        begin().addAll(Stream.of(paths).map(path -> file(LogPaths.encode(path))).toList())
                .commit("WRITE");
    }

    /** Writes files that no commit names. */
    public void store(String... paths) {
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

    public void remove(String... paths) {
        begin().removeAll(Stream.of(paths)
                        .map(path -> live(path).remove(millis()))
                        .toList())
                .commit("DELETE");
    }

    /** Gives the file a new deletion vector, and returns the name of the vector's file. */
    public String deleteRows(String path, int rows) throws IOException {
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

    /** Checkpoints the newest version, with small sidecars if it is a V2 checkpoint. */
    public WrittenCheckpoint checkpoint(long rowsPerSidecar, DeltaLogOptions options) {
        return Checkpointer.checkpoint(
                TableState.latest(TableContext.of(CONFIGURATION, log.getTableRoot(), options)), rowsPerSidecar);
    }

    public List<String> paths() {
        return paths(log.snapshot());
    }

    public List<AddFile> live() {
        return live(log.snapshot());
    }

    public List<AddFile> live(Snapshot snapshot) {
        try (Stream<AddFile> files = snapshot.files()) {
            return files.sorted(Comparator.comparing(AddFile::getPath)).toList();
        }
    }

    public AddFile live(String path) {
        return files(log.snapshot()).stream()
                .filter(file ->
                        file.getPath().equals(path) || file.decodedPath().equals(path))
                .findFirst()
                .orElseThrow();
    }

    /** The files and links outside the log. */
    public List<String> stored() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .map(path -> root.relativize(path).toString())
                    .filter(path -> !path.startsWith("_delta_log/"))
                    .sorted()
                    .toList();
        }
    }

    /** Plans and applies a vacuum, and returns what it deleted. */
    public List<String> vacuum(VacuumOptions options) {
        return Vacuum.plan(log, options).apply().getDeletedFiles().getExamples();
    }

    /** The operation, parameters and metrics of the newest commits, oldest first. */
    public List<String> lastCommits(int count) {
        try (Stream<Commit> commits = log.changes(log.snapshot().getVersion() - count + 1)) {
            return commits.map(commit -> (CommitInfo) commit.getActions().get(0))
                    .map(info -> (info.getOperation().orElseThrow() + " "
                                    + info.getOperationParameters().orElseThrow() + " "
                                    + info.getOperationMetrics().orElse(JsonObject.empty()))
                            .replace("\"", ""))
                    .toList();
        }
    }

    public Path logFile(String name) {
        return root.resolve("_delta_log").resolve(name);
    }

    public Path logFile(LogFile file) {
        return logFile(file.name());
    }

    public Path logFile(long version, String suffix) {
        return logFile(name(version, suffix));
    }

    public Path commitFile(long version) {
        return logFile(new LogFile.Commit(version));
    }

    public List<String> logNames() {
        return Stream.of(root.resolve("_delta_log").toFile().list()).sorted().toList();
    }

    public List<Action> actions(long version) {
        return actions(commitFile(version));
    }

    public static List<Action> actions(Path file) {
        return text(file).lines().map(line -> ActionJson.read(line).unwrap()).toList();
    }

    public CommitInfo info(long version) {
        return (CommitInfo) actions(version).get(0);
    }

    public Optional<VersionChecksum> checksum(long version) {
        return Optional.of(logFile(new LogFile.Checksum(version)))
                .filter(Files::exists)
                .map(file -> VersionChecksumJson.CODEC.parse(text(file), file.toString()));
    }

    /** Commits as a foreign writer would: with no checks and no checksum. */
    public void writeRaw(long version, Action... actions) throws IOException {
        Files.createDirectories(commitFile(version).getParent());
        Files.write(
                commitFile(version),
                Arrays.stream(actions).map(ActionJson::write).toList());
    }

    /** Commits lines as a foreign writer would, without a checksum. Single quotes stand for double ones. */
    public void commitRaw(String... lines) {
        commitLines(log.snapshot().getVersion() + 1, millis(), lines);
    }

    /** The same for a version of the sample table, on 2025-03-06. */
    public void commit(long version, String... lines) {
        commitLines(version, 1_741_219_200_000L + version, lines);
    }

    private void commitLines(long version, long time, String... lines) {
        write(name(version, "json"), "{'commitInfo':{'inCommitTimestamp':" + time + "}}\n" + String.join("\n", lines));
    }

    /** Single quotes stand for double ones. */
    public void write(String name, String content) {
        try {
            Files.writeString(logFile(name), content.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void edit(String name, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(logFile(name));
        String after = change.apply(before);
        if (after.equals(before)) {
            throw new AssertionError("the edit did not change " + before);
        }
        Files.writeString(logFile(name), after);
    }

    public void deleteCommits(long... versions) throws IOException {
        for (long version : versions) {
            Files.delete(logFile(name(version, "json")));
        }
    }

    /** Makes every file now in the log look as if it were written that long ago, in name order. */
    public void age(Duration age) throws IOException {
        Instant time = Instant.now().minus(age);
        try (Stream<Path> files = Files.walk(root.resolve("_delta_log"))) {
            for (Path file : files.sorted().toList()) {
                time = time.plusMillis(5);
                Files.setLastModifiedTime(file, FileTime.from(time));
            }
        }
    }

    public TableFixture copyTo(Path target) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(root.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        return new TableFixture(target);
    }

    public static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
