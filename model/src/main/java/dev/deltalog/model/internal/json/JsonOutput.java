package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Typed writes for generated codecs. */
public final class JsonOutput {
    private final JsonSink sink;
    private final Consumer<UnknownFields> onUnknown;
    private int depth;

    public JsonOutput(JsonGenerator generator) {
        this(generator, unknown -> {});
    }

    /** @param onUnknown hears of a record's unknown fields, while the generator is inside that record */
    public JsonOutput(JsonGenerator generator, Consumer<UnknownFields> onUnknown) {
        this(new JacksonSink(generator), onUnknown);
    }

    JsonOutput(JsonSink sink, Consumer<UnknownFields> onUnknown) {
        this.sink = sink;
        this.onUnknown = onUnknown;
    }

    public void beginObject() throws IOException {
        descend();
        sink.writeStartObject();
    }

    public void endObject() throws IOException {
        depth--;
        sink.writeEndObject();
    }

    public void beginArray() throws IOException {
        descend();
        sink.writeStartArray();
    }

    public void endArray() throws IOException {
        depth--;
        sink.writeEndArray();
    }

    /** Starts a declared field. Returns the unknown fields still to write, as no name may appear twice. */
    public UnknownFields name(String name, UnknownFields unknown) throws IOException {
        sink.writeFieldName(name);
        return unknown.isEmpty() ? unknown : unknown.without(name);
    }

    /** Starts an entry of a map. */
    public void key(String key) throws IOException {
        sink.writeFieldName(key);
    }

    /** The form in which the next value is stored. A refusal names the field. */
    public <T, W> W encode(Conversion<T, W> conversion, T value) {
        try {
            return conversion.encode(value);
        } catch (DeltaLogException e) {
            throw new DeltaLogException(place() + e.getMessage(), e);
        }
    }

    public void writeUnknown(UnknownFields unknown) throws IOException {
        if (!unknown.isEmpty()) {
            onUnknown.accept(unknown);
            writeMembers(unknown.asObject());
        }
    }

    public void writeString(String value) throws IOException {
        sink.writeString(value);
    }

    public void writeBoolean(boolean value) throws IOException {
        sink.writeBoolean(value);
    }

    public void writeInt(int value) throws IOException {
        sink.writeNumber(value);
    }

    public void writeLong(long value) throws IOException {
        sink.writeNumber(value);
    }

    public void writeFloat(float value) throws IOException {
        checkFinite(value);
        sink.writeNumber(value);
    }

    public void writeDouble(double value) throws IOException {
        checkFinite(value);
        sink.writeNumber(value);
    }

    public void writeDecimal(BigDecimal value) throws IOException {
        String text = value.toString();
        int limit = JsonStrings.FACTORY.streamReadConstraints().getMaxNumberLength();
        if (text.length() > limit) {
            throw new DeltaLogException(place() + "the number is longer than the limit of " + limit + " characters");
        }
        writeValue(JsonValue.number(text));
    }

    public void writeInstant(Instant value) throws IOException {
        writeString(value.toString());
    }

    public void writeUuid(UUID value) throws IOException {
        writeString(value.toString());
    }

    public void writeBytes(byte[] value) throws IOException {
        writeString(Base64.getEncoder().encodeToString(value));
    }

    public void writeStringMap(StringMap map) throws IOException {
        beginObject();
        for (Map.Entry<String, @Nullable String> entry : map.entrySet()) {
            sink.writeFieldName(entry.getKey());
            String value = entry.getValue();
            if (value == null) {
                sink.writeNull();
            } else {
                sink.writeString(value);
            }
        }
        endObject();
    }

    public void writeObject(JsonObject object) throws IOException {
        beginObject();
        writeMembers(object);
        endObject();
    }

    public void writeValue(JsonValue value) throws IOException {
        switch (value.kind()) {
            case NULL -> sink.writeNull();
            case BOOLEAN -> writeBoolean(value.asBoolean().orElseThrow());
            case NUMBER -> sink.writeNumber(value.toString());
            case STRING -> writeString(value.asString().orElseThrow());
            case OBJECT -> writeObject(value.asObject().orElseThrow());
            case ARRAY -> {
                beginArray();
                for (JsonValue element : value.asArray().orElseThrow()) {
                    writeValue(element);
                }
                endArray();
            }
        }
    }

    private void writeMembers(JsonObject object) throws IOException {
        for (Map.Entry<String, JsonValue> member : object.asMap().entrySet()) {
            sink.writeFieldName(member.getKey());
            writeValue(member.getValue());
        }
    }

    private void checkFinite(double value) {
        if (!Double.isFinite(value)) {
            throw new DeltaLogException(place() + "JSON has no number " + value);
        }
    }

    private String place() {
        return "field " + sink.pointer() + ": ";
    }

    // What the reader would refuse must never be written.
    private void descend() {
        if (++depth > JsonStrings.MAX_NESTING) {
            throw new DeltaLogException("cannot write JSON nested deeper than the limit of " + JsonStrings.MAX_NESTING);
        }
    }
}
