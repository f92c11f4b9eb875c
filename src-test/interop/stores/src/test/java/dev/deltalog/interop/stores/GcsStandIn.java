package dev.deltalog.interop.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** One bucket, with as much of Google Cloud Storage's JSON interface as its Hadoop connector uses. */
final class GcsStandIn extends StandIn {
    static final String BUCKET = "deltalog";

    private static final String BUCKET_PATH = "/storage/v1/b/" + BUCKET;
    private static final String OBJECTS = BUCKET_PATH + "/o";
    private static final int MAX_PAGE = 1000;
    private static final Pattern BATCHED = Pattern.compile("(?m)^(GET|DELETE) (\\S+) HTTP/1.1");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stored(byte[] content, long generation, Instant time) {}

    private record Upload(String name, String ifGeneration, ByteArrayOutputStream received) {}

    private final NavigableMap<String, Stored> objects = new TreeMap<>();
    private final List<Upload> uploads = new ArrayList<>();
    private final Map<Upload, Answer> finished = new HashMap<>();
    private long generations;

    private volatile String emptyPageAt = "";

    GcsStandIn() throws IOException {}

    @Override
    Answer answer(Call call) throws IOException {
        String path = call.uri().getPath().replaceFirst("^/download", "");
        if (path.startsWith(OBJECTS + "/")) {
            return object(call, path.substring(OBJECTS.length() + 1));
        }
        return switch (call.method() + " " + path) {
            case "GET " + BUCKET_PATH ->
                Answer.json(
                        200,
                        Map.of(
                                "name",
                                BUCKET,
                                "timeCreated",
                                "2020-01-01T00:00:00Z",
                                "updated",
                                "2020-01-01T00:00:00Z"));
            case "GET " + BUCKET_PATH + "/storageLayout" -> Answer.json(200, Map.of("bucket", BUCKET));
            case "GET " + OBJECTS -> list(call);
            case "POST /upload" + OBJECTS -> startUpload(call);
            case "PUT /upload" + OBJECTS -> continueUpload(call);
            case "POST /batch/storage/v1" -> batch(call);
            default -> error(400, "the stand-in does not know " + call.method() + " " + call.uri());
        };
    }

    private Answer object(Call call, String name) throws IOException {
        Stored stored = objects.get(name);
        if (stored == null || !hasGeneration(name, call.parameter("generation"))) {
            return error(404, "notFound");
        }
        if (!hasGeneration(name, call.parameter("ifGenerationMatch"))) {
            return error(412, "conditionNotMet");
        }
        if (call.method().equals("DELETE")) {
            objects.remove(name);
            return Answer.empty(204);
        }
        return call.parameter("alt").equals("media")
                ? call.range(stored.content()).with("x-goog-generation", stored.generation())
                : Answer.json(200, describe(name));
    }

    /** An absent object has generation 0. */
    private boolean hasGeneration(String name, String wanted) {
        return wanted.isEmpty()
                || Long.parseLong(wanted)
                        == (objects.containsKey(name) ? objects.get(name).generation() : 0);
    }

    private Map<String, Object> describe(String name) {
        Stored stored = objects.get(name);
        CRC32C checksum = new CRC32C();
        checksum.update(stored.content());
        byte[] checksumBytes =
                ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array();
        return Map.of(
                "crc32c", Base64.getEncoder().encodeToString(checksumBytes),
                "bucket", BUCKET,
                "name", name,
                "size", String.valueOf(stored.content().length),
                "generation", String.valueOf(stored.generation()),
                "metageneration", "1",
                "timeCreated", stored.time().toString(),
                "updated", stored.time().toString());
    }

    /** Makes a page end before this object, and the listing that starts there begin with an empty page. */
    void giveEmptyPageAt(String name) {
        emptyPageAt = name;
    }

    private Answer list(Call call) throws IOException {
        String prefix = call.parameter("prefix");
        String start = Collections.max(List.of(prefix, call.parameter("startOffset"), call.parameter("pageToken")));
        int limit = call.parameter("maxResults").isEmpty()
                ? MAX_PAGE
                : Math.min(MAX_PAGE, Integer.parseInt(call.parameter("maxResults")));
        List<Object> items = new ArrayList<>();
        List<String> prefixes = new ArrayList<>();
        Map<String, Object> page = new HashMap<>(Map.of("items", items, "prefixes", prefixes));
        String name = objects.ceilingKey(start);
        for (int entries = 0; name != null && name.startsWith(prefix); entries++) {
            if (entries == limit
                    || (name.equals(emptyPageAt)
                            && (entries > 0 || !call.parameter("pageToken").equals(name)))) {
                page.put("nextPageToken", name);
                break;
            }
            int slash = call.parameter("delimiter").isEmpty() ? -1 : name.indexOf('/', prefix.length());
            if (slash < 0
                    || (slash == name.length() - 1
                            && call.parameter("includeTrailingDelimiter").equals("true"))) {
                items.add(describe(name));
            }
            if (slash >= 0) {
                prefixes.add(name.substring(0, slash + 1));
            }
            name = objects.higherKey(slash < 0 ? name : name.substring(0, slash + 1) + Character.MAX_VALUE);
        }
        return Answer.json(200, page);
    }

    private Answer startUpload(Call call) throws IOException {
        boolean resumable = call.parameter("uploadType").equals("resumable");
        String[] parts = resumable ? new String[] {new String(call.body(), ISO_8859_1)} : parts(call);
        String name = call.parameter("name").isEmpty()
                ? JSON.readTree(parts[0].getBytes(ISO_8859_1)).path("name").asText()
                : call.parameter("name");
        Upload upload = new Upload(name, call.parameter("ifGenerationMatch"), new ByteArrayOutputStream());
        if (!resumable) {
            upload.received().writeBytes(parts[1].getBytes(ISO_8859_1));
            return finish(upload);
        }
        uploads.add(upload);
        // The name is there for a proxy to see.
        String session = "?upload_id=" + (uploads.size() - 1) + "&name=" + URLEncoder.encode(name, UTF_8);
        return Answer.empty(200).with("Location", "http://" + call.header("Host") + "/upload" + OBJECTS + session);
    }

    /** Takes {@code bytes FIRST-LAST/TOTAL}. A star is a range without bytes, or a total that is not yet known. */
    private Answer continueUpload(Call call) throws IOException {
        Upload upload = uploads.get(Integer.parseInt(call.parameter("upload_id")));
        if (finished.containsKey(upload)) {
            return finished.get(upload);
        }
        String[] range = call.header("Content-Range").split("[ /]", -1);
        if (range[1].startsWith(upload.received().size() + "-")) {
            upload.received().writeBytes(call.body());
        }
        if (range[2].equals(String.valueOf(upload.received().size()))) {
            finished.put(upload, finish(upload));
            return finished.get(upload);
        }
        return upload.received().size() == 0
                ? Answer.empty(308)
                : Answer.empty(308)
                        .with("Range", "bytes=0-" + (upload.received().size() - 1));
    }

    private Answer finish(Upload upload) throws IOException {
        if (!hasGeneration(upload.name(), upload.ifGeneration())) {
            return error(412, "conditionNotMet");
        }
        objects.put(
                upload.name(),
                new Stored(
                        upload.received().toByteArray(),
                        ++generations,
                        Instant.now().truncatedTo(ChronoUnit.MILLIS)));
        return Answer.json(200, describe(upload.name()));
    }

    private Answer batch(Call call) throws IOException {
        StringBuilder answers = new StringBuilder();
        Matcher request = BATCHED.matcher(new String(call.body(), ISO_8859_1));
        while (request.find()) {
            Answer answer =
                    answer(new Call(request.group(1), URI.create(request.group(2)), new Headers(), new byte[0]));
            answers.append("--batch\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 %d -\r\n"
                            .formatted(answer.status()))
                    .append("Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
                            .formatted(answer.body().length))
                    .append(new String(answer.body(), ISO_8859_1))
                    .append("\r\n");
        }
        return new Answer(
                200,
                Map.of("Content-Type", "multipart/mixed; boundary=batch"),
                (answers + "--batch--\r\n").getBytes(ISO_8859_1));
    }

    /** The bodies in a multipart request. */
    private static String[] parts(Call call) {
        String boundary = call.header("Content-Type").replaceFirst(".*boundary=", "");
        return Arrays.stream(
                        ("\r\n" + new String(call.body(), ISO_8859_1)).split(Pattern.quote("\r\n--" + boundary), -1))
                .filter(part -> part.contains("\r\n\r\n"))
                .map(part -> part.substring(part.indexOf("\r\n\r\n") + 4))
                .toArray(String[]::new);
    }

    private static Answer error(int status, String reason) throws IOException {
        Map<String, String> detail = Map.of("domain", "global", "reason", reason, "message", reason);
        return Answer.json(
                status, Map.of("error", Map.of("code", status, "message", reason, "errors", List.of(detail))));
    }
}
