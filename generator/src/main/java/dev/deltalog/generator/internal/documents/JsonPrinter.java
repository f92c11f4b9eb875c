package dev.deltalog.generator.internal.documents;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Prints maps, lists, strings and numbers as indented JSON. This keeps a JSON library off the annotation processor
 * path.
 */
final class JsonPrinter {
    private static final int LINE_WIDTH = 100;

    private JsonPrinter() {}

    static String print(Object value) {
        return print(value, "") + "\n";
    }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }

    private static String print(Object value, String indent) {
        String inner = indent + "  ";
        if (value instanceof Map<?, ?> map) {
            List<String> members = map.entrySet().stream()
                    .map(member -> quote(member.getKey().toString()) + ": " + print(member.getValue(), inner))
                    .toList();
            return enclose("{", members, "}", indent);
        }
        if (value instanceof List<?> list) {
            return enclose("[", list.stream().map(item -> print(item, inner)).toList(), "]", indent);
        }
        return value instanceof String text ? quote(text) : value.toString();
    }

    private static String enclose(String open, List<String> parts, String close, String indent) {
        String line = open + String.join(", ", parts) + close;
        if (indent.length() + line.length() <= LINE_WIDTH && !line.contains("\n")) {
            return line;
        }
        return parts.stream()
                .map(part -> indent + "  " + part)
                .collect(joining(",\n", open + "\n", "\n" + indent + close));
    }
}
