package dev.deltalog.model.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.deltalog.model.internal.json.JacksonTokens;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.JsonTokens;
import dev.deltalog.model.internal.json.NameIndex;
import dev.deltalog.model.internal.json.PlainTokens;
import dev.deltalog.model.internal.json.UnusualJsonException;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the fields of a file's JSON statistics without building a tree. Everything that reads statistics uses
 * it, so that all agree on what is valid. A method throws {@code IOException} on reaching text that cannot be part of
 * one JSON object.
 */
public final class StatsParser {
    /** Stands for a count that is absent, negative or not an integer. */
    public static final long UNKNOWN = -1;

    private final JsonTokens json;

    /** Takes what it needs from a parser that is at the start of the statistics. */
    public interface Reader<T> {
        T read(StatsParser parser) throws IOException;
    }

    StatsParser(JsonTokens json) throws IOException {
        this.json = json;
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new IOException("Expected a JSON object");
        }
    }

    /** Runs the reader, and runs it again on Jackson if the text is not plain. */
    public static <T> T read(String stats, Reader<T> reader) throws IOException {
        try {
            return reader.read(new StatsParser(PlainTokens.of(stats)));
        } catch (UnusualJsonException e) {
            try (JsonParser parser = jackson(stats)) {
                return reader.read(new StatsParser(new JacksonTokens(parser)));
            }
        }
    }

    static JsonParser jackson(String stats) throws IOException {
        return Lenient.FACTORY.createParser(stats);
    }

    /** Moves to the value of the next known top-level field, or gives null at the end of the statistics. */
    public @Nullable StatsField nextField() throws IOException {
        for (int index = nextMember(StatsField.NAMES); index != NameIndex.END; index = nextMember(StatsField.NAMES)) {
            if (index != NameIndex.OTHER) {
                return StatsField.at(index);
            }
            skipValue();
        }
        if (!json.hasEnded()) {
            throw new IOException("Text follows the JSON object");
        }
        return null;
    }

    /** Moves to the value of a top-level field, and says whether there is one. The text after it is not checked. */
    boolean seek(StatsField wanted) throws IOException {
        for (StatsField field = nextField(); field != null; field = nextField()) {
            if (field == wanted) {
                return true;
            }
            skipValue();
        }
        return false;
    }

    /** Moves to the next value in the current object, and gives the index of its name, or {@link NameIndex#END}. */
    public int nextMember(NameIndex names) throws IOException {
        int index = json.nextFieldIndex(names);
        if (index != NameIndex.END) {
            json.nextToken();
        }
        return index;
    }

    /** Passes over the current value, and perhaps over following members whose names are not in the index. */
    public void skipOthers(NameIndex names) throws IOException {
        json.skipChildren();
        json.skipOtherFields(names);
    }

    /** The name of the member that was just entered. */
    public String name() throws IOException {
        return json.currentName();
    }

    /** Passes over what is left of the current value. Call it after each value, whether or not that was read. */
    public void skipValue() throws IOException {
        json.skipChildren();
    }

    /** The first token of the current value. */
    public JsonToken token() {
        return json.currentToken();
    }

    /** The content of the current string, or the spelling of another scalar. It is decoded when it is asked for. */
    public Supplier<String> text() throws IOException {
        return json.deferText();
    }

    /** The current value, or null unless it is an integer that fits a long. */
    public @Nullable Long integer() throws IOException {
        return json.isLong() ? Long.valueOf(json.getLongValue()) : null;
    }

    /** The current value as a number of rows, or {@link #UNKNOWN}. */
    public long count() throws IOException {
        return json.isLong() ? Math.max(UNKNOWN, json.getLongValue()) : UNKNOWN;
    }

    /** A class of its own, so that plain statistics never load Jackson's parser. */
    private static final class Lenient {
        /** Real writers log a bare NaN or Infinity, which JSON does not allow. */
        static final JsonFactory FACTORY = JsonStrings.FACTORY
                .rebuild()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
    }
}
