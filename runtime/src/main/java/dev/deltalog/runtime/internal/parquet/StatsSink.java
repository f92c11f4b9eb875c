package dev.deltalog.runtime.internal.parquet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.parquet.format.Utf8;
import dev.deltalog.runtime.internal.stats.StatsValues;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code stats_parsed} from JSON statistics. Every column of the table has a place, so that none is lost when the
 * JSON is left out. What cannot be parsed is null, which readers take as unknown.
 */
final class StatsSink {
    private final Node root;
    private final List<TypedSink> sinks = new ArrayList<>();
    private final @Nullable Object[] values;

    /** A struct, with the position in {@link #sinks} of each value directly in it. */
    private record Node(Group group, Map<String, Node> structs, Map<String, Integer> slots) {
        Node(Group group) {
            this(group, new HashMap<>(), new HashMap<>());
        }
    }

    StatsSink(Group add, TableLayout table) {
        root = new Node(add.struct(ColumnNames.PARSED_STATS));
        List<TableColumn> columns = table.leafColumns().stream()
                .filter(column -> !column.partition() && column.type() != PrimitiveType.VOID)
                .toList();
        declare(root, ColumnNames.NUM_RECORDS, List.of(), PrimitiveType.LONG);
        for (String bound : List.of(ColumnNames.MIN_VALUES, ColumnNames.MAX_VALUES)) {
            columns.stream()
                    .filter(column -> TypedSink.canStore(column.type()) && column.type() != PrimitiveType.BINARY)
                    .forEach(column -> declare(root, bound, column.physicalPath(), column.type()));
        }
        columns.forEach(column -> declare(root, ColumnNames.NULL_COUNT, column.physicalPath(), PrimitiveType.LONG));
        declare(root, ColumnNames.TIGHT_BOUNDS, List.of(), PrimitiveType.BOOLEAN);
        values = new Object[sinks.size()];
    }

    private void declare(Node parent, String name, List<String> rest, DataType type) {
        if (!rest.isEmpty()) {
            Node struct = parent.structs()
                    .computeIfAbsent(name, key -> new Node(parent.group().struct(key)));
            declare(struct, rest.get(0), rest.subList(1, rest.size()), type);
        } else if (parent.slots().putIfAbsent(name, sinks.size()) == null) {
            sinks.add(TypedSink.of(parent.group(), name, type));
        }
    }

    void write(@Nullable String json) {
        if (json == null || !parse(json)) {
            root.group().writeNull(0);
            return;
        }
        for (int i = 0; i < values.length; i++) {
            sinks.get(i).write(values[i]);
        }
    }

    private boolean parse(String json) {
        Arrays.fill(values, null);
        try (JsonParser parser = JsonStrings.FACTORY.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            parseObject(parser, root);
            return parser.nextToken() == null;
        } catch (IOException malformed) {
            return false;
        }
    }

    private void parseObject(JsonParser parser, Node node) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            Node struct = node.structs().get(name);
            Integer slot = node.slots().get(name);
            if (struct != null && token == JsonToken.START_OBJECT) {
                parseObject(parser, struct);
            } else if (slot != null && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                values[slot] = valueOf(token, parser.getText(), sinks.get(slot).type());
            } else {
                parser.skipChildren();
            }
        }
    }

    private static @Nullable Object valueOf(JsonToken token, String text, DataType type) {
        boolean doubtful = type == PrimitiveType.STRING && (token != JsonToken.VALUE_STRING || !Utf8.canHold(text));
        return doubtful ? null : StatsValues.parse(text, type);
    }
}
