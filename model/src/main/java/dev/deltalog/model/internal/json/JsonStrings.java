package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.io.StringWriter;

/** The one Jackson configuration, its limits, and JSON as strings. */
public final class JsonStrings {
    public static final int MAX_ACTION_BYTES = 256 << 20;
    public static final int MAX_NESTING = 500;

    public static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_ACTION_BYTES)
                    .maxNestingDepth(MAX_NESTING)
                    .build())
            // The log is UTF-8. A guess at another encoding would accept files that no other reader does.
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private JsonStrings() {}

    /** Writes one value. */
    @FunctionalInterface
    public interface Encoder {
        void write(JsonOutput out) throws IOException;
    }

    public static <T> T parse(String json, String source, JsonInput.Decoder<T> decoder) {
        if (json.length() > MAX_ACTION_BYTES) {
            throw new DeltaLogException(source + ": " + JsonErrors.TOO_LARGE);
        }
        try (JsonParser parser = FACTORY.createParser(json.startsWith("\uFEFF") ? json.substring(1) : json)) {
            return JsonDocuments.over(parser, source).only(decoder);
        } catch (IOException e) {
            throw new DeltaLogException(source + ": " + e, e);
        }
    }

    public static String format(Encoder encoder) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            encoder.write(new JsonOutput(generator));
        } catch (IOException e) {
            throw new DeltaLogException("cannot write JSON: " + e.getMessage(), e);
        }
        return escapeLoneSurrogates(text.toString());
    }

    // UTF-8 cannot hold half a pair, so the text would be damaged when it is stored.
    private static String escapeLoneSurrogates(String json) {
        StringBuilder escaped = null;
        for (int i = 0; i < json.length(); ) {
            int point = json.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                escaped = escaped == null ? new StringBuilder(json.substring(0, i)) : escaped;
                escaped.append("\\u").append(Integer.toHexString(point));
            } else if (escaped != null) {
                escaped.appendCodePoint(point);
            }
            i += Character.charCount(point);
        }
        return escaped == null ? json : escaped.toString();
    }
}
