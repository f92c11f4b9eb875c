package dev.deltalog.runtime.internal.txn;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.StatsText;
import java.io.IOException;

/** The little that a commit checks in a file's statistics. */
final class StatsRules {
    private StatsRules() {}

    /** Readers take broken statistics for none, so the caller would never learn that skipping is lost. */
    static void checkSyntax(AddFile add, String stats) {
        try (JsonParser parser = StatsText.FACTORY.createParser(stats)) {
            if (parser.nextToken() != JsonToken.START_OBJECT
                    || parser.skipChildren().nextToken() != null) {
                throw FileRules.invalid(add, "its stats are not one JSON object");
            }
        } catch (IOException e) {
            throw FileRules.invalid(add, "its stats are not valid JSON");
        }
    }

    static boolean hasWideBounds(String stats) {
        try (JsonParser parser = StatsText.FACTORY.createParser(stats)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_FALSE && name.equals("tightBounds")) {
                    return true;
                }
                parser.skipChildren();
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }
}
