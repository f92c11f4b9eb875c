package dev.deltalog.model.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.JsonStrings;
import java.io.IOException;
import java.util.Optional;

/** The two things that actions do with their statistics, both without building a tree. */
public final class StatsText {
    /** Parses statistics, in which real writers leave a bare NaN or Infinity. */
    public static final JsonFactory FACTORY = JsonStrings.FACTORY
            .rebuild()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private StatsText() {}

    /** The record count. Statistics are only a help, so unreadable ones count as absent. */
    public static Optional<Long> numRecords(Optional<String> stats) {
        if (stats.isEmpty()) {
            return Optional.empty();
        }
        try (JsonParser parser = FACTORY.createParser(stats.get())) {
            if (parser.nextToken() != JsonToken.START_OBJECT
                    || !seek(parser, "numRecords")
                    || parser.currentToken() != JsonToken.VALUE_NUMBER_INT) {
                return Optional.empty();
            }
            long count = parser.getLongValue();
            // The next token proves that the digits were not cut short.
            parser.nextToken();
            return count < 0 ? Optional.empty() : Optional.of(count);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The same text with {@code tightBounds} false. It is spliced in, so that no other value is respelled. */
    public static String withWideBounds(String stats, String path) {
        try (JsonParser parser = FACTORY.createParser(stats)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new DeltaLogException("the statistics of " + path + " are not a JSON object");
            }
            boolean found = seek(parser, "tightBounds");
            int start = (int) parser.currentTokenLocation().getCharOffset();
            if (found) {
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getCharOffset();
                return stats.substring(0, start) + "false" + stats.substring(end);
            }
            String members = stats.substring(0, stats.lastIndexOf('}')).stripTrailing();
            return members + (members.endsWith("{") ? "" : ",") + "\"tightBounds\":false}";
        } catch (IOException e) {
            throw new DeltaLogException("the statistics of " + path + " are not valid JSON", e);
        }
    }

    private static boolean seek(JsonParser parser, String wanted) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (name.equals(wanted)) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }
}
