package dev.deltalog.model;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hides secrets in text for people. What is stored, and what programs read, stays whole. */
public final class Secrets {
    /** What stands in the place of a secret. */
    public static final String HIDDEN = "(hidden)";

    /** A class of its own, so that they are compiled only when a text may hold a secret. */
    private static final class Patterns {
        /** Spark's {@code spark.redaction.regex} and its URL options, and the names that Azure's and Google's connectors use. */
        static final Pattern NAME = Pattern.compile(
                "(?i)secret|passw(or)?d|(?<![a-z])pwd|token|credential|(access|account|api|private|encryption)[._-]?key|url(?![a-z])|\\.sas\\.");

        /** A password may hold an unescaped @, slash or space. A port that a path such as {@code /t@v1} follows is no password. */
        static final Pattern PASSWORD = Pattern.compile(
                "(://[^\\s/:\\[\"]*+:)(?!\\s|\\d{1,5}(?:/|[,:.)']*[\\s\"]))(?:[^/\\s\"]*|[^@\"\\n]{0,200})@");

        static final Pattern PARAMETER =
                Pattern.compile("(?i)([?&;](?:[\\w.-]{0,40}(?:password|secret|token|signature)|sig|pwd)=)[^&;\\s\"']+");
    }

    private Secrets() {}

    /** Whether a property, a parameter or a setting is named like a secret. */
    public static boolean isName(String name) {
        return Patterns.NAME.matcher(name).find();
    }

    /** The text without the password of any URI in it. */
    public static String hidePasswords(String text) {
        if (!text.contains("://")) {
            return text;
        }
        return Patterns.PARAMETER
                .matcher(Patterns.PASSWORD.matcher(text).replaceAll("$1" + HIDDEN + "@"))
                .replaceAll("$1" + HIDDEN);
    }

    /** What to show of a property or a parameter. Its value may be JSON that holds further properties. */
    public static String shown(String name, String value) {
        if (isName(name)) {
            return HIDDEN;
        }
        if (value.stripLeading().matches("(?s)[\\[{].*") && isName(value)) {
            try {
                return hidePasswords(shown(JsonValue.parse(value)).toString());
            } catch (DeltaLogException notJson) {
                return HIDDEN;
            }
        }
        return hidePasswords(value);
    }

    /** What to show of some properties. */
    public static Map<String, String> shown(Map<String, ? extends @Nullable String> properties) {
        Map<String, String> shown = new LinkedHashMap<>();
        properties.forEach((name, value) -> shown.put(name, shown(name, String.valueOf(value))));
        return shown;
    }

    private static JsonValue shown(JsonValue value) {
        if (value.asObject().isPresent()) {
            Map<String, JsonValue> members =
                    new LinkedHashMap<>(value.asObject().get().asMap());
            members.replaceAll((name, member) -> isName(name)
                    ? JsonValue.of(HIDDEN)
                    : member.asString()
                            .map(text -> JsonValue.of(shown(name, text)))
                            .orElseGet(() -> shown(member)));
            return JsonValue.of(JsonObject.copyOf(members));
        }
        return value.asArray()
                .map(all -> JsonValue.of(all.stream().map(Secrets::shown).toList()))
                .orElse(value);
    }
}
