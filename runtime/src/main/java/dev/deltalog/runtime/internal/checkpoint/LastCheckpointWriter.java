package dev.deltalog.runtime.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes {@code _last_checkpoint}. */
public final class LastCheckpointWriter {
    private LastCheckpointWriter() {}

    public static void write(TableContext table, WrittenCheckpoint checkpoint) {
        LastCheckpoint.Builder builder = LastCheckpoint.builder()
                .version(checkpoint.version())
                .size(checkpoint.actions())
                .sizeInBytes(checkpoint.bytes())
                .numOfAddFiles(checkpoint.adds());
        if (checkpoint.listed().kind() instanceof LogFile.MultiPartCheckpoint part) {
            builder.parts(part.getPartCount());
        }
        if (checkpoint.isUuidNamed()) {
            StoredFile file = checkpoint.file();
            builder.v2Checkpoint(JsonObject.empty()
                    .with("path", JsonValue.of(file.name()))
                    .with("sizeInBytes", JsonValue.of(file.size()))
                    .with("modificationTime", JsonValue.of(file.modificationTime())));
        }
        LastCheckpoint lastCheckpoint = builder.build();
        String json = LastCheckpointJson.CODEC.format(
                lastCheckpoint.withChecksum(checksum(LastCheckpointJson.CODEC.format(lastCheckpoint))));
        table.storage()
                .overwrite(
                        FileNames.lastCheckpointFile(table.logPath()), out -> out.write((json + "\n").getBytes(UTF_8)));
    }

    /** The MD5 of the canonical form that the protocol defines. */
    static String checksum(String json) {
        SortedMap<String, String> leaves = new TreeMap<>();
        flatten("", JsonValue.of(JsonObject.parse(json).without("checksum")), leaves);
        String canonical = leaves.entrySet().stream()
                .map(leaf -> leaf.getKey().substring(1) + "=" + leaf.getValue())
                .collect(Collectors.joining(","));
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(canonical.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JVM has no MD5", e);
        }
    }

    private static void flatten(String path, JsonValue value, SortedMap<String, String> leaves) {
        if (value.asObject().isPresent()) {
            value.asObject().get().asMap().forEach((name, member) -> flatten(path + "+" + quote(name), member, leaves));
        } else if (value.asArray().isPresent()) {
            List<JsonValue> elements = value.asArray().get();
            for (int i = 0; i < elements.size(); i++) {
                flatten(path + "+" + i, elements.get(i), leaves);
            }
        } else {
            leaves.put(path, value.asString().map(LastCheckpointWriter::quote).orElseGet(value::toString));
        }
    }

    /** Percent-encodes a string as the specification asks. {@link URLEncoder} differs from that in three characters. */
    private static String quote(String text) {
        return '"'
                + URLEncoder.encode(text, UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A")
                        .replace("%7E", "~")
                + '"';
    }
}
