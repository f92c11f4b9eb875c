package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteCapability;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Typed writes for generated codecs. */
public final class JsonOutput {
    private final JsonGenerator generator;
    private final Consumer<UnknownFields> onUnknown;
    private int depth;

    public JsonOutput(JsonGenerator generator) {
        this(generator, unknown -> {});
    }

    /** @param onUnknown hears of a record's unknown fields, while the generator is inside that record */
    public JsonOutput(JsonGenerator generator, Consumer<UnknownFields> onUnknown) {
        this.generator = generator;
        this.onUnknown = onUnknown;
    }

    public void beginObject() throws IOException {
        descend();
        generator.writeStartObject();
    }

    public void endObject() throws IOException {
        depth--;
        generator.writeEndObject();
    }

    public void beginArray() throws IOException {
        descend();
        generator.writeStartArray();
    }

    public void endArray() throws IOException {
        depth--;
        generator.writeEndArray();
    }

    /** Starts a declared field. Returns the unknown fields still to write, as no name may appear twice. */
    public UnknownFields name(String name, UnknownFields unknown) throws IOException {
        generator.writeFieldName(name);
        return unknown.isEmpty() ? unknown : unknown.without(name);
    }

    /** Starts an entry of a map. */
    public void key(String key) throws IOException {
        generator.writeFieldName(key);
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
        generator.writeString(value);
    }

    public void writeBoolean(boolean value) throws IOException {
        generator.writeBoolean(value);
    }

    public void writeInt(int value) throws IOException {
        generator.writeNumber(value);
    }

    public void writeLong(long value) throws IOException {
        generator.writeNumber(value);
    }

    public void writeFloat(float value) throws IOException {
        checkFinite(value);
        generator.writeNumber(value);
    }

    public void writeDouble(double value) throws IOException {
        checkFinite(value);
        generator.writeNumber(value);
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
            generator.writeStringField(entry.getKey(), entry.getValue());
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
            case NULL -> generator.writeNull();
            case BOOLEAN -> writeBoolean(value.asBoolean().orElseThrow());
            case NUMBER -> writeNumber(value);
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

    private void writeNumber(JsonValue json) throws IOException {
        String text = json.toString();
        Number number = JsonNumbers.typed(
                text, generator.getWriteCapabilities().isEnabled(StreamWriteCapability.CAN_WRITE_FORMATTED_NUMBERS));
        if (number instanceof Integer small) {
            generator.writeNumber(small.intValue());
        } else if (number instanceof Long integer) {
            generator.writeNumber(integer.longValue());
        } else if (number instanceof BigInteger large) {
            generator.writeNumber(large);
        } else if (number instanceof Double binary) {
            generator.writeNumber(binary.doubleValue());
        } else if (number instanceof BigDecimal decimal) {
            generator.writeNumber(decimal);
        } else {
            generator.writeNumber(text);
        }
    }

    private void writeMembers(JsonObject object) throws IOException {
        for (Map.Entry<String, JsonValue> member : object.asMap().entrySet()) {
            generator.writeFieldName(member.getKey());
            writeValue(member.getValue());
        }
    }

    private void checkFinite(double value) {
        if (!Double.isFinite(value)) {
            throw new DeltaLogException(place() + "JSON has no number " + value);
        }
    }

    private String place() {
        return "field " + generator.getOutputContext().pathAsPointer() + ": ";
    }

    // What the reader would refuse must never be written.
    private void descend() {
        if (++depth > JsonStrings.MAX_NESTING) {
            throw new DeltaLogException("cannot write JSON nested deeper than the limit of " + JsonStrings.MAX_NESTING);
        }
    }
}
