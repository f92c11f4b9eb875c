package dev.deltalog.cli;

import dev.deltalog.runtime.TableProperties;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Table properties as people type them. The log would store a misspelt key, and every engine would ignore it. */
final class PropertyOptions {
    /** A value keeps its spaces, unless the sign stands between spaces. */
    private static final Pattern SIGN = Pattern.compile(Text.SPACE + "+=" + Text.SPACE + "*|=");

    private static final Pattern SECOND_PROPERTY =
            Pattern.compile("(?i)," + Text.SPACE + "*(delta\\.[\\w.-]+)" + Text.SPACE + "*=");

    /** One of Delta's own properties, with no quoted text in its value. */
    private static final Pattern PLAIN_SETTING = Pattern.compile("(?i)delta\\.[^'\"`]*");

    private PropertyOptions() {}

    static Map<String, String> parse(Subcommand command, String option, List<String> assignments) {
        Map<String, String> properties = pairs(command, option, assignments);
        properties.forEach((key, value) -> {
            refuseNearMiss(command, option, key);
            Matcher second = SECOND_PROPERTY.matcher(value);
            if (second.find()) {
                throw command.wrongUsage(option + " takes one property, so " + second.group(1)
                        + " would be part of the value of " + key + ". Give each a " + option + " of its own");
            }
        });
        properties.replaceAll(
                (key, value) -> PLAIN_SETTING.matcher(key + value).matches() ? value.replaceAll("\\p{Z}", " ") : value);
        return properties;
    }

    /** The values of any option that takes KEY=VALUE. */
    static Map<String, String> pairs(Subcommand command, String option, List<String> assignments) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String assignment : assignments) {
            String[] parts = SIGN.split(assignment, 2);
            String key = Text.strip(parts[0]);
            if (parts.length < 2 || key.isEmpty()) {
                throw command.wrongUsage(option + " takes KEY=VALUE, not '" + assignment + "'");
            }
            String earlier = pairs.put(key, parts[1]);
            if (earlier != null && !earlier.equals(parts[1])) {
                throw command.wrongUsage(option + " gives " + key + " two values");
            }
        }
        return pairs;
    }

    static void refuseNearMiss(Subcommand command, String option, String key) {
        Optional<String> meant = TableProperties.keyMeantBy(key);
        if (meant.isPresent()) {
            throw command.wrongUsage(
                    option + " names the unknown property '" + key + "'. You probably mean " + meant.get());
        }
    }
}
