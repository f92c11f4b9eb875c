package dev.deltalog.runtime.internal.stats;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.internal.StatsText;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads chosen columns from JSON statistics in one pass, and converts nothing else. Thread-safe. */
public final class StatsReader {
    private enum Section {
        MINIMUMS,
        MAXIMUMS,
        NULL_COUNTS
    }

    /** A step along the physical paths of the chosen columns. */
    private static final class Node {
        final Map<String, Node> children = new HashMap<>();
        int slot = -1;
    }

    private final Node root = new Node();
    private final List<TableColumn> columns;

    public StatsReader(List<TableColumn> columns) {
        this.columns = List.copyOf(columns);
        for (int slot = 0; slot < columns.size(); slot++) {
            Node node = root;
            for (String name : columns.get(slot).physicalPath()) {
                node = node.children.computeIfAbsent(name, unused -> new Node());
            }
            node.slot = slot;
        }
    }

    /**
     * A value of the wrong kind reads as absent.
     *
     * @throws IOException if the text is not one JSON object
     */
    public ParsedStats read(String json) throws IOException {
        ParsedStats stats = new ParsedStats(columns.size());
        try (JsonParser parser = StatsText.FACTORY.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "Expected a JSON object");
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                switch (name) {
                    case "numRecords" -> stats.numRecords = count(parser);
                    case "tightBounds" ->
                        stats.tightBounds = token == JsonToken.VALUE_TRUE || token == JsonToken.VALUE_NULL;
                    case "minValues" -> read(parser, root, Section.MINIMUMS, stats);
                    case "maxValues" -> read(parser, root, Section.MAXIMUMS, stats);
                    case "nullCount" -> read(parser, root, Section.NULL_COUNTS, stats);
                    default -> {}
                }
                parser.skipChildren();
            }
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "Text follows the JSON object");
            }
        }
        return stats;
    }

    private void read(JsonParser parser, Node node, Section section, ParsedStats stats) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                Node child = node.children.get(name);
                if (child != null) {
                    read(parser, child, section, stats);
                }
                parser.skipChildren();
            }
        } else if (node.slot >= 0) {
            DataType type = columns.get(node.slot).type();
            switch (section) {
                case MINIMUMS -> stats.minimums[node.slot] = bound(parser, type);
                case MAXIMUMS -> stats.maximums[node.slot] = bound(parser, type);
                case NULL_COUNTS -> stats.nullCounts[node.slot] = count(parser);
            }
        }
    }

    private static long count(JsonParser parser) throws IOException {
        return isLong(parser) ? Math.max(parser.getLongValue(), FileStats.UNKNOWN) : FileStats.UNKNOWN;
    }

    private static @Nullable Object bound(JsonParser parser, DataType type) throws IOException {
        JsonToken token = parser.currentToken();
        if (TypedValues.isIntegral(type) && isLong(parser)) {
            return parser.getLongValue();
        }
        // Numbers are not in the order of their text, so they say nothing about strings.
        boolean usable = token == JsonToken.VALUE_STRING
                || (type != PrimitiveType.STRING && (token.isNumeric() || token.isBoolean()));
        return usable ? StatsValues.parseLoosely(parser.getText(), type) : null;
    }

    private static boolean isLong(JsonParser parser) throws IOException {
        return parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    }
}
