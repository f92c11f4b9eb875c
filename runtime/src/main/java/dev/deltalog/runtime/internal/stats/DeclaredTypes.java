package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@code CHAR(n)} columns. Spark logs them as strings, and keeps the declared type of a top-level field in its
 * metadata, in a form such as {@code struct<id:int,code:char(5)>}.
 */
final class DeclaredTypes {
    private static final String KEY = "__CHAR_VARCHAR_TYPE_STRING";
    private static final String STRUCT = "struct<";
    private static final Pattern CHAR = Pattern.compile("char\\s*\\(\\s*(\\d{1,10})\\s*\\)", Pattern.CASE_INSENSITIVE);

    /** The declared types that the fields of one struct have from its own, by name. */
    private final Map<String, String> inherited = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** For the fields of a struct column, or of the table if that is null. */
    DeclaredTypes(@Nullable TableColumn parent) {
        String struct = parent == null ? "" : parent.declaredType();
        if (parent == null || !struct.regionMatches(true, 0, STRUCT, 0, STRUCT.length()) || !struct.endsWith(">")) {
            return;
        }
        List<String> members = split(struct.substring(STRUCT.length(), struct.length() - 1), ',');
        List<StructField> fields = ((StructType) parent.type()).getFields();
        for (int i = 0; i < members.size(); i++) {
            List<String> parts = split(members.get(i), ':');
            // Positions survive a rename. Names survive a field being added or dropped.
            String name = members.size() == fields.size()
                    ? fields.get(i).getName()
                    : parts.get(0).replace("`", "").strip();
            inherited.putIfAbsent(name, parts.get(parts.size() - 1));
        }
    }

    /** The declared type in the field's own metadata, or else in that of its parent. Empty if there is none. */
    String of(StructField field) {
        return field.getMetadata()
                .getString(KEY)
                .orElse(inherited.getOrDefault(field.getName(), ""))
                .strip();
    }

    static OptionalLong charLength(String declared) {
        if (declared.isEmpty()) {
            return OptionalLong.empty();
        }
        Matcher matcher = CHAR.matcher(declared);
        return matcher.lookingAt() ? OptionalLong.of(Long.parseLong(matcher.group(1))) : OptionalLong.empty();
    }

    /** Splits at each separator that is outside brackets and back quotes. */
    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (Token token : SqlTokeniser.tokens(text, Dialect.NAMES)) {
            if (token.is("<") || token.is("(")) {
                depth++;
            } else if (token.is(">") || token.is(")")) {
                depth--;
            } else if (token.is(String.valueOf(separator)) && depth == 0) {
                parts.add(text.substring(start, token.start()));
                start = token.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
