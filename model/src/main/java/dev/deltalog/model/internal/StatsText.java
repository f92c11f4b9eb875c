package dev.deltalog.model.internal;

import com.fasterxml.jackson.core.JsonParser;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.JacksonTokens;
import java.io.IOException;
import java.util.Optional;

/** What an action needs from its own statistics. None of it depends on the table's schema. */
public final class StatsText {
    private StatsText() {}

    /** The record count. Statistics are optional, so unreadable ones count as absent. */
    public static Optional<Long> numRecords(Optional<String> stats) {
        if (stats.isEmpty()) {
            return Optional.empty();
        }
        try (JsonParser json = StatsParser.jackson(stats.get())) {
            StatsParser parser = new StatsParser(new JacksonTokens(json));
            if (!parser.seek(StatsField.NUM_RECORDS)) {
                return Optional.empty();
            }
            long count = parser.count();
            // Reading on fails if the text ends here, in which case digits may have been cut off.
            parser.nextMember(StatsField.NAMES);
            return count == StatsParser.UNKNOWN ? Optional.empty() : Optional.of(count);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The same text with {@code tightBounds} false. It is spliced in, so that no other value is respelled. */
    public static String withWideBounds(String stats, String path) {
        try (JsonParser json = StatsParser.jackson(stats)) {
            if (new StatsParser(new JacksonTokens(json)).seek(StatsField.TIGHT_BOUNDS)) {
                int start = (int) json.currentTokenLocation().getCharOffset();
                json.skipChildren().finishToken();
                return stats.substring(0, start) + "false"
                        + stats.substring((int) json.currentLocation().getCharOffset());
            }
            String members = stats.substring(0, stats.lastIndexOf('}')).stripTrailing();
            return members + (members.endsWith("{") ? "\"" : ",\"") + StatsField.TIGHT_BOUNDS.wireName() + "\":false}";
        } catch (IOException e) {
            throw new DeltaLogException("the statistics of " + path + " are not valid JSON, or not a JSON object", e);
        }
    }
}
