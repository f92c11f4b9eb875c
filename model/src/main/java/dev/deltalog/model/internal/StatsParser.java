package dev.deltalog.model.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.deltalog.model.internal.json.JsonStrings;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the fields of a file's JSON statistics without building a tree. Everything that reads statistics uses
 * it, so that all agree on what is valid. A method throws {@code IOException} on reaching text that cannot be part of
 * one JSON object.
 */
public final class StatsParser implements Closeable {
    /** Stands for a count that is absent, negative or not an integer. */
    public static final long UNKNOWN = -1;

    /** Real writers log a bare NaN or Infinity, which JSON does not allow. */
    private static final JsonFactory FACTORY = JsonStrings.FACTORY
            .rebuild()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser json;

    public StatsParser(String stats) throws IOException {
        json = FACTORY.createParser(stats);
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(json, "Expected a JSON object");
        }
    }

    /** Moves to the value of the next known top-level field, or gives null at the end of the statistics. */
    public @Nullable StatsField nextField() throws IOException {
        for (String name = nextMember(); name != null; name = nextMember()) {
            StatsField field = StatsField.named(name);
            if (field != null) {
                return field;
            }
            skipValue();
        }
        if (json.nextToken() != null) {
            throw new JsonParseException(json, "Text follows the JSON object");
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

    /** Moves to the next value in the current object and gives its name, or null at the end of that object. */
    public @Nullable String nextMember() throws IOException {
        String name = json.nextFieldName();
        if (name != null) {
            json.nextToken();
        }
        return name;
    }

    /** Passes over what is left of the current value. Call it after each value, whether or not that was read. */
    public void skipValue() throws IOException {
        json.skipChildren();
    }

    /** The first token of the current value. */
    public JsonToken token() {
        return json.currentToken();
    }

    /** The content of the current string, or the spelling of another scalar. */
    public String text() throws IOException {
        return json.getText();
    }

    /** The current value, or null unless it is an integer that fits a long. */
    public @Nullable Long integer() throws IOException {
        boolean fits =
                token() == JsonToken.VALUE_NUMBER_INT && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        return fits ? Long.valueOf(json.getLongValue()) : null;
    }

    /** The current value as a number of rows, or {@link #UNKNOWN}. */
    public long count() throws IOException {
        Long count = integer();
        return count == null || count < 0 ? UNKNOWN : count;
    }

    /** A copy of the statistics that are being parsed, in which the current value is replaced. */
    String replaceValue(String stats, String replacement) throws IOException {
        int start = (int) json.currentTokenLocation().getCharOffset();
        json.skipChildren().finishToken();
        int end = (int) json.currentLocation().getCharOffset();
        return stats.substring(0, start) + replacement + stats.substring(end);
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
