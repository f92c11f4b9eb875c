package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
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

    private DeclaredTypes() {}

    /** The declared type in the field's own metadata, or else in that of its parent. Empty if there is none. */
    static String of(StructField field, @Nullable TableColumn parent) {
        return field.getMetadata()
                .get(KEY)
                .flatMap(JsonValue::asString)
                .orElseGet(() -> parent == null ? "" : inherited(field, parent))
                .strip();
    }

    static OptionalLong charLength(String declared) {
        if (declared.isEmpty()) {
            return OptionalLong.empty();
        }
        Matcher matcher = CHAR.matcher(declared);
        return matcher.lookingAt() ? OptionalLong.of(Long.parseLong(matcher.group(1))) : OptionalLong.empty();
    }

    private static String inherited(StructField field, TableColumn parent) {
        String struct = parent.declaredType();
        if (!struct.regionMatches(true, 0, STRUCT, 0, STRUCT.length()) || !struct.endsWith(">")) {
            return "";
        }
        List<String> members = split(struct.substring(STRUCT.length(), struct.length() - 1), ',');
        List<StructField> fields = ((StructType) parent.type()).getFields();
        // Positions survive a rename. Names survive a field being added or dropped.
        if (members.size() == fields.size()) {
            return typeOf(members.get(fields.indexOf(field)));
        }
        return members.stream()
                .filter(member ->
                        split(member, ':').get(0).replace("`", "").strip().equalsIgnoreCase(field.getName()))
                .findFirst()
                .map(DeclaredTypes::typeOf)
                .orElse("");
    }

    private static String typeOf(String member) {
        List<String> parts = split(member, ':');
        return parts.get(parts.size() - 1);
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
