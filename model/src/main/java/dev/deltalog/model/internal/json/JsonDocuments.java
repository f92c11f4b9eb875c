package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A sequence of JSON values, such as the lines of a commit. A failure names the source, the line and the field. */
public final class JsonDocuments implements AutoCloseable {
    private final JsonParser parser;
    private final JsonInput input;
    private final String source;
    private final @Nullable Utf8Guard guard;
    private int startLine;

    /** The bytes could not be fetched, which says nothing about the JSON. */
    public static final class UnreadableException extends DeltaLogException {
        private static final long serialVersionUID = 1L;

        private final IOException ioFailure;

        UnreadableException(String source, IOException ioFailure) {
            super("cannot read " + source + ": " + ioFailure, ioFailure);
            this.ioFailure = ioFailure;
        }

        public IOException ioFailure() {
            return ioFailure;
        }
    }

    private JsonDocuments(JsonParser parser, String source, @Nullable Utf8Guard guard) {
        this.parser = parser;
        this.input = new JsonInput(parser);
        this.source = source;
        this.guard = guard;
    }

    /** Reads UTF-8 from the stream, and closes it when closed. */
    public static JsonDocuments open(InputStream bytes, String source) {
        try {
            Utf8Guard guard = new Utf8Guard(bytes);
            return new JsonDocuments(JsonStrings.FACTORY.createParser(guard), source, guard);
        } catch (IOException e) {
            throw new UnreadableException(source, e);
        }
    }

    static JsonDocuments over(JsonParser parser, String source) {
        return new JsonDocuments(parser, source, null);
    }

    /** From here on, fields that are declared clearable read as false. */
    public JsonDocuments clearingFlags() {
        input.clearFlags();
        return this;
    }

    /** The next value, or null at the end. */
    public <T> @Nullable T next(JsonInput.Decoder<T> decoder) {
        try {
            if (parser.nextToken() == null) {
                return null;
            }
            if (guard == null) {
                return decoder.read(input);
            }
            JsonLocation start = parser.currentTokenLocation();
            startLine = start.getLineNr();
            guard.beginValue(start.getByteOffset());
            T value = decoder.read(input);
            if (guard.mayBeOverLimit()) {
                guard.endValue(parser.currentLocation().getByteOffset());
            }
            return value;
        } catch (IOException | DeltaLogException e) {
            throw JsonErrors.locate(e, parser, source, startLine);
        }
    }

    /** The one value that the whole input holds. */
    public <T> T only(JsonInput.Decoder<T> decoder) {
        T value = next(decoder);
        if (value == null) {
            throw new DeltaLogException(source + ": it is empty, but should hold one JSON value");
        }
        next(in -> {
            throw new DeltaLogException("a second JSON value follows the first");
        });
        return value;
    }

    /** The line on which the last value began, from 1. */
    public int line() {
        return startLine;
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw new DeltaLogException("cannot close " + source + ": " + e, e);
        }
    }
}
