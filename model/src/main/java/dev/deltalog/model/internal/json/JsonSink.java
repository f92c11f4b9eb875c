package dev.deltalog.model.internal.json;

import java.io.IOException;

/** Takes the tokens of JSON. A method that has a namesake in Jackson's {@code JsonGenerator} means what that does. */
interface JsonSink {
    void writeStartObject() throws IOException;

    void writeEndObject() throws IOException;

    void writeStartArray() throws IOException;

    void writeEndArray() throws IOException;

    void writeFieldName(String name) throws IOException;

    void writeString(String value) throws IOException;

    void writeBoolean(boolean value) throws IOException;

    void writeNull() throws IOException;

    void writeNumber(int value) throws IOException;

    void writeNumber(long value) throws IOException;

    void writeNumber(float value) throws IOException;

    void writeNumber(double value) throws IOException;

    /** Writes a valid JSON number, in this spelling if the format has spellings. */
    void writeNumber(String spelling) throws IOException;

    /** The JSON pointer to the value that comes next, for a message. */
    String pointer();
}
