package dev.deltalog.suites.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.runtime.internal.text.Z85;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** The true history of one table, replayed from each commit's bytes as it lands. It uses no code of the library. */
final class TableModel {
    static final String FILE_RETENTION = "delta.deletedFileRetentionDuration";
    static final String LOG_RETENTION = "delta.logRetentionDuration";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String Z85 =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

    /** A logical file, by absolute paths. {@code vectorFile} is empty if it has no deletion vector. */
    record LiveFile(String path, String vectorFile, int vectorOffset) {
        boolean isIn(int partition) {
            return path.contains("/p=" + partition + "/");
        }

        @Override
        public String toString() {
            return vectorFile.isEmpty() ? path : path + " with " + vectorFile;
        }
    }

    /**
     * @param needed the data files and vector files of {@code files}
     * @param removedInVain the files that its commit removed although they were not live
     */
    record Version(
            int number,
            long time,
            JsonNode properties,
            Set<LiveFile> files,
            Set<String> needed,
            Set<String> changeData,
            List<LiveFile> removedInVain) {
        boolean isOn(String property) {
            return properties.path(property).asBoolean();
        }

        /** The simulation sets both retentions, always as "interval N days". */
        long retention(String property) {
            return Duration.ofDays(
                            Long.parseLong(properties.get(property).asText().split(" ", -1)[1]))
                    .toMillis();
        }
    }

    record Checkpoint(int version, List<String> sidecars) {}

    final String root;
    final List<Version> versions = new ArrayList<>();

    /** The undamaged checkpoints that are in the store, by path. */
    final Map<String, Checkpoint> checkpoints = new TreeMap<>();

    /** Log clean-up was free to take the versions below this one. */
    int firstKept;

    boolean dropped;

    /** Where its last deep clone went. */
    TableModel backup;

    TableModel(String root) {
        this.root = root;
    }

    static List<JsonNode> lines(byte[] content) {
        try {
            return JSON.readerFor(JsonNode.class).<JsonNode>readValues(content).readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean exists() {
        return !dropped && !versions.isEmpty();
    }

    Version newest() {
        return versions.get(versions.size() - 1);
    }

    String logFile(long version, String suffix) {
        String digits = Long.toString(version);
        return root + "/_delta_log/" + "0".repeat(20 - digits.length()) + digits + suffix;
    }

    Version append(byte[] commit, long time) {
        JsonNode properties = versions.isEmpty() ? null : newest().properties();
        Set<LiveFile> files = new LinkedHashSet<>(versions.isEmpty() ? Set.of() : newest().files());
        Set<String> changeData = new HashSet<>();
        List<LiveFile> removedInVain = new ArrayList<>();
        for (JsonNode line : lines(commit)) {
            if (line.has("add")) {
                files.add(fileOf(line.get("add")));
            } else if (line.has("remove") && !files.remove(fileOf(line.get("remove")))) {
                removedInVain.add(fileOf(line.get("remove")));
            } else if (line.has("cdc")) {
                changeData.add(locate(line.get("cdc").get("path").asText()));
            } else if (line.has("metaData")) {
                properties = line.get("metaData").get("configuration");
            }
        }
        Set<String> needed = new LinkedHashSet<>();
        files.forEach(file -> needed.addAll(List.of(file.path(), file.vectorFile())));
        needed.remove("");
        versions.add(new Version(versions.size(), time, properties, files, needed, changeData, removedInVain));
        return newest();
    }

    /**
     * The time from which a job that began at {@code start} must keep the table's history. A retention that is raised while a
     * delete is under way cannot stop it, so the shortest one since the start counts.
     */
    long cutOff(String retention, long start, long now) {
        ToLongFunction<Version> length = version -> version.retention(retention);
        return now - currentSince(start).stream().mapToLong(length).min().orElseThrow();
    }

    /** The versions that were the newest at some moment after a time. */
    List<Version> currentSince(long time) {
        int first = versions.size() - 1;
        while (first > 0 && versions.get(first).time() > time) {
            first--;
        }
        return versions.subList(first, versions.size());
    }

    String locate(String logged) {
        return logged.startsWith(SimulatedFileSystem.PREFIX)
                ? logged.substring(SimulatedFileSystem.PREFIX.length())
                : root + "/" + logged;
    }

    /** {@code vector} is the descriptor's {@code pathOrInlineDv}, or empty. */
    LiveFile file(String logged, String vector, int offset) {
        String vectorFile = vector.isEmpty()
                ? ""
                : locate(
                        vector.startsWith(SimulatedFileSystem.PREFIX)
                                ? vector
                                : "deletion_vector_" + uuid(vector) + ".bin");
        return new LiveFile(locate(logged), vectorFile, offset);
    }

    private LiveFile fileOf(JsonNode action) {
        JsonNode vector = action.path("deletionVector");
        return file(
                action.get("path").asText(),
                vector.path("pathOrInlineDv").asText(),
                vector.path("offset").asInt());
    }

    private static UUID uuid(String z85) {
        ByteBuffer bytes = ByteBuffer.allocate(16);
        for (int start = 0; start < z85.length(); start += 5) {
            bytes.putInt(z85.substring(start, start + 5)
                    .chars()
                    .reduce(0, (value, digit) -> value * 85 + Z85.indexOf(digit)));
        }
        return new UUID(bytes.getLong(0), bytes.getLong(8));
    }

    @Override
    public String toString() {
        return root;
    }
}
