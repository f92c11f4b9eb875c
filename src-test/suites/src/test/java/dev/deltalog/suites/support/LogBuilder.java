package dev.deltalog.suites.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes a log's files directly and checks nothing, so that tests of reading do not rest on transactions. */
public final class LogBuilder {
    public static final Protocol PROTOCOL = protocol("deletionVectors", "v2Checkpoint");
    public static final Metadata METADATA = Metadata.builder()
            .id("table-1")
            .schemaString(StructType.of()
                    .add("id", PrimitiveType.LONG)
                    .add("zone", PrimitiveType.STRING)
                    .toJson())
            .build();

    private final Path root;
    private long next;

    public LogBuilder(Path root) {
        this.root = root;
    }

    /** A protocol with these reader features, and with domains and in-commit timestamps supported. */
    public static Protocol protocol(String... readerFeatures) {
        List<String> writerFeatures = new ArrayList<>(List.of(readerFeatures));
        writerFeatures.addAll(List.of("domainMetadata", "inCommitTimestamp"));
        return Protocol.builder()
                .minReaderVersion(3)
                .minWriterVersion(7)
                .readerFeatures(List.of(readerFeatures))
                .writerFeatures(writerFeatures)
                .build();
    }

    public static AddFile add(String path) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of())
                .size(10)
                .modificationTime(1)
                .dataChange(true)
                .build();
    }

    public static List<AddFile> adds(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> add(prefix + i)).toList();
    }

    public static SetTransaction txn(String appId, long version) {
        return SetTransaction.builder().appId(appId).version(version).build();
    }

    public Path root() {
        return root;
    }

    public DeltaLog log() {
        return Logs.open(root);
    }

    /** A file of the log, whose name is the padded version followed by the suffix. */
    public Path file(long version, String suffix) {
        return file(String.format(Locale.ROOT, "%020d%s", version, suffix));
    }

    public Path file(String name) {
        return root.resolve("_delta_log").resolve(name);
    }

    /** Writes commit 0. */
    public LogBuilder create(Action... more) {
        return commit(withHeader(List.of(more)));
    }

    public LogBuilder commit(Action... actions) {
        return commit(List.of(actions));
    }

    public LogBuilder commit(List<? extends Action> actions) {
        return json(file(next++, ".json"), actions);
    }

    public LogBuilder compaction(long from, long to, Action... actions) {
        return json(file(from, String.format(Locale.ROOT, ".%020d.compacted.json", to)), List.of(actions));
    }

    /** Writes a classic checkpoint of the usual protocol and metadata, and these actions. */
    public LogBuilder checkpoint(long version, List<? extends Action> actions) {
        return parquet(file(version, ".checkpoint.parquet"), CheckpointFormat.CLASSIC, withHeader(actions));
    }

    public LogBuilder hint(long version) {
        return text(file("_last_checkpoint"), "{\"version\":" + version + ",\"size\":1}");
    }

    public LogBuilder checksum(long version, Metadata metadata, List<AddFile> live) {
        return text(
                file(version, ".crc"),
                VersionChecksumJson.toJson(VersionChecksum.builder()
                        .numFiles(live.size())
                        .tableSizeBytes(
                                live.stream().mapToLong(AddFile::getSize).sum())
                        .protocol(PROTOCOL)
                        .metadata(metadata)
                        .build()));
    }

    public LogBuilder json(Path file, List<? extends Action> actions) {
        return write(
                file,
                out -> ActionJson.writeLines(actions.stream().map(Action::wrap).toList(), out));
    }

    public LogBuilder parquet(Path file, CheckpointFormat format, List<? extends Action> actions) {
        return write(file, out -> {
            ParquetLogWriter writer = new ParquetLogWriter(out, format);
            for (Action action : actions) {
                writer.write(action);
            }
            writer.finish();
        });
    }

    public LogBuilder text(Path file, String content) {
        return write(file, out -> out.write(content.getBytes(UTF_8)));
    }

    /** Sets the file times of commits 0, 1 and so on. */
    public LogBuilder times(long... millis) throws IOException {
        for (int version = 0; version < millis.length; version++) {
            Files.setLastModifiedTime(file(version, ".json"), FileTime.fromMillis(millis[version]));
        }
        return this;
    }

    public LogBuilder deleteCommits(long... versions) throws IOException {
        for (long version : versions) {
            Files.delete(file(version, ".json"));
        }
        return this;
    }

    public static List<Action> withHeader(List<? extends Action> actions) {
        List<Action> all = new ArrayList<>(List.of(PROTOCOL, METADATA));
        all.addAll(actions);
        return all;
    }

    private LogBuilder write(Path file, Store.Content content) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            content.writeTo(bytes);
            Files.createDirectories(file.getParent());
            Files.write(file, bytes.toByteArray());
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
