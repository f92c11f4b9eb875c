package dev.deltalog.model.internal;

import com.fasterxml.jackson.core.JsonParser;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.JacksonTokens;
import java.io.IOException;
import java.util.Optional;

/** What an action needs from its own statistics. None of it depends on the table's schema. */
public final class StatsText {
    private static final String USUAL_START = "{\"" + StatsField.NUM_RECORDS.wireName() + "\":";

    /** So many digits always fit a long. */
    private static final int SAFE_DIGITS = 18;

    private StatsText() {}

    /** The record count. Statistics are optional, so unreadable ones count as absent. */
    public static Optional<Long> numRecords(Optional<String> stats) {
        if (stats.isEmpty()) {
            return Optional.empty();
        }
        long leading = leadingCount(stats.get());
        if (leading != StatsParser.UNKNOWN) {
            return Optional.of(leading);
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

    /** Writers put the count first, and then reading it takes no parser. */
    private static long leadingCount(String stats) {
        int start = USUAL_START.length();
        if (!stats.startsWith(USUAL_START) || !stats.endsWith("}") || stats.charAt(start) == '0') {
            return StatsParser.UNKNOWN;
        }
        long count = 0;
        int end = start;
        for (; end < start + SAFE_DIGITS && stats.charAt(end) >= '0' && stats.charAt(end) <= '9'; end++) {
            count = 10 * count + stats.charAt(end) - '0';
        }
        return end > start && (end == stats.length() - 1 || stats.startsWith(",\"", end)) ? count : StatsParser.UNKNOWN;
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
