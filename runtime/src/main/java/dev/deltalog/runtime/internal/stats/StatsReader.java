package dev.deltalog.runtime.internal.stats;

import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.model.internal.StatsParser;
import dev.deltalog.model.internal.json.NameIndex;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads chosen columns from JSON statistics in one pass, and converts nothing else. Thread-safe. */
public final class StatsReader {
    /** A step along the physical paths of the chosen columns. */
    private static final class Node {
        final List<String> path;
        final NameIndex names;
        final Node[] children;
        /** The column that ends here, or -1. Of several, the last. */
        final int slot;

        /** @param slots the columns whose paths start with this one */
        Node(List<String> path, List<Integer> slots, List<TableColumn> columns) {
            Map<String, List<Integer>> below = new LinkedHashMap<>();
            int own = -1;
            for (int each : slots) {
                List<String> whole = columns.get(each).physicalPath();
                if (whole.size() == path.size()) {
                    own = each;
                } else {
                    below.computeIfAbsent(whole.get(path.size()), unused -> new ArrayList<>())
                            .add(each);
                }
            }
            this.path = path;
            this.slot = own;
            this.names = below.isEmpty() ? NO_NAMES : new NameIndex(List.copyOf(below.keySet()));
            this.children = below.entrySet().stream()
                    .map(child -> new Node(TableLayout.append(path, child.getKey()), child.getValue(), columns))
                    .toArray(Node[]::new);
        }
    }

    private static final NameIndex NO_NAMES = new NameIndex(List.of());

    private final Node root;
    private final DataType[] types;

    public StatsReader(List<TableColumn> columns) {
        this(columns, IntStream.range(0, columns.size()).boxed().toList());
    }

    /** Reads only the columns at these slots. The figures of the others are absent. */
    public StatsReader(List<TableColumn> columns, List<Integer> slots) {
        this.types = columns.stream().map(TableColumn::type).toArray(DataType[]::new);
        this.root = new Node(List.of(), slots, columns);
    }

    /**
     * Reads one file's statistics. A value of the wrong kind reads as absent.
     *
     * @throws IOException if the text is not one JSON object
     */
    public ParsedStats read(String json) throws IOException {
        return read(json, null);
    }

    /** Reads a file's statistics. If it has none, or they are malformed, every figure is absent. */
    public ParsedStats readLeniently(AddFile file) {
        try {
            return read(file.getStats().orElse("{}"));
        } catch (IOException malformed) {
            return new ParsedStats(types);
        }
    }

    /** As {@link #read(String)}, and also collects the path of each name that leads to none of the chosen columns. */
    public ParsedStats read(String json, @Nullable Set<List<String>> otherColumns) throws IOException {
        return StatsParser.read(json, parser -> read(parser, otherColumns));
    }

    private ParsedStats read(StatsParser parser, @Nullable Set<List<String>> otherColumns) throws IOException {
        ParsedStats stats = new ParsedStats(types);
        for (StatsField field = parser.nextField(); field != null; field = parser.nextField()) {
            switch (field) {
                case NUM_RECORDS -> stats.numRecords = parser.count();
                case TIGHT_BOUNDS -> stats.tightBounds = parser.token();
                case MIN_VALUES, MAX_VALUES, NULL_COUNT -> readColumns(parser, root, field, stats, otherColumns);
            }
            parser.skipValue();
        }
        return stats;
    }

    private void readColumns(
            StatsParser parser,
            Node parent,
            StatsField field,
            ParsedStats stats,
            @Nullable Set<List<String>> otherColumns)
            throws IOException {
        if (parser.token() != JsonToken.START_OBJECT) {
            return;
        }
        for (int index; (index = parser.nextMember(parent.names)) != NameIndex.END; parser.skipValue()) {
            if (index == NameIndex.OTHER) {
                if (otherColumns == null) {
                    parser.skipOthers(parent.names);
                } else if (parent.slot < 0) {
                    otherColumns.add(TableLayout.append(parent.path, parser.name()));
                }
                continue;
            }
            Node node = parent.children[index];
            if (parser.token() == JsonToken.START_OBJECT) {
                readColumns(parser, node, field, stats, otherColumns);
            } else if (node.slot >= 0 && field == StatsField.NULL_COUNT) {
                stats.nullCounts[node.slot] = parser.count();
            } else if (node.slot >= 0) {
                @Nullable Object[] bounds = field == StatsField.MIN_VALUES ? stats.minimums : stats.maximums;
                bounds[node.slot] = bound(parser, types[node.slot]);
            }
        }
    }

    /** A bound as {@link ParsedStats} holds it. */
    private static @Nullable Object bound(StatsParser parser, DataType type) throws IOException {
        Long integer = TypedValues.isIntegral(type) ? parser.integer() : null;
        if (integer != null) {
            return integer;
        }
        // Numbers are not in the order of their text, so they say nothing about strings.
        JsonToken token = parser.token();
        boolean usable = token == JsonToken.VALUE_STRING
                || (type != PrimitiveType.STRING && (token.isNumeric() || token.isBoolean()));
        return usable ? parser.text() : null;
    }
}
