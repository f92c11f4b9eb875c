package dev.deltalog.model.internal.json;

import java.io.IOException;

/** The generated reader and writer of one record type. */
public interface JsonCodec<T> extends JsonInput.Decoder<T>, TextCodec<T> {
    /** Writes the members without the braces, or the elements without the brackets, which leaves room for a type id. */
    void writeFields(JsonOutput out, T value) throws IOException;

    WireSchema jsonSchema();

    /** Whether a value is an array on the wire, and not an object. */
    default boolean isArray() {
        return false;
    }

    default void write(JsonOutput out, T value) throws IOException {
        if (isArray()) {
            out.beginArray();
            writeFields(out, value);
            out.endArray();
        } else {
            out.beginObject();
            writeFields(out, value);
            out.endObject();
        }
    }

    @Override
    default T parse(String json, String source) {
        return JsonStrings.parse(json, source, this);
    }

    @Override
    default String format(T value) {
        return PlainSink.format(out -> write(out, value));
    }
}
