package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteCapability;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes any JSON, or any other format that Jackson writes. */
record JacksonSink(JsonGenerator generator) implements JsonSink {
    @Override
    public void writeStartObject() throws IOException {
        generator.writeStartObject();
    }

    @Override
    public void writeEndObject() throws IOException {
        generator.writeEndObject();
    }

    @Override
    public void writeStartArray() throws IOException {
        generator.writeStartArray();
    }

    @Override
    public void writeEndArray() throws IOException {
        generator.writeEndArray();
    }

    @Override
    public void writeFieldName(String name) throws IOException {
        generator.writeFieldName(name);
    }

    @Override
    public void writeString(String value) throws IOException {
        generator.writeString(value);
    }

    @Override
    public void writeBoolean(boolean value) throws IOException {
        generator.writeBoolean(value);
    }

    @Override
    public void writeNull() throws IOException {
        generator.writeNull();
    }

    @Override
    public void writeNumber(int value) throws IOException {
        generator.writeNumber(value);
    }

    @Override
    public void writeNumber(long value) throws IOException {
        generator.writeNumber(value);
    }

    @Override
    public void writeNumber(float value) throws IOException {
        generator.writeNumber(value);
    }

    @Override
    public void writeNumber(double value) throws IOException {
        generator.writeNumber(value);
    }

    @Override
    public void writeNumber(String spelling) throws IOException {
        Number number = JsonNumbers.typed(
                spelling,
                generator.getWriteCapabilities().isEnabled(StreamWriteCapability.CAN_WRITE_FORMATTED_NUMBERS));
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
            generator.writeNumber(spelling);
        }
    }

    @Override
    public String pointer() {
        return generator.getOutputContext().pathAsPointer().toString();
    }
}
