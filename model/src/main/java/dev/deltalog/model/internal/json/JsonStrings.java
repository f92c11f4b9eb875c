package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.Utf8;
import java.io.IOException;
import java.io.StringWriter;

/** Holds the Jackson configuration and its limits, and converts between JSON strings and values. */
public final class JsonStrings {
    public static final int MAX_ACTION_BYTES = 256 << 20;
    public static final int MAX_NESTING = 500;

    public static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_ACTION_BYTES)
                    .maxNestingDepth(MAX_NESTING)
                    .build())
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
        return Utf8.escapeLoneSurrogates(text.toString());
    }
}
