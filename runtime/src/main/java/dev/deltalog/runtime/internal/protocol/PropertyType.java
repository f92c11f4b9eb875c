package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that a table property may have. Its {@code toString} completes the sentence "expected ...". */
public sealed interface PropertyType {
    PropertyType FLAG = new Choice(List.of("true", "false"));
    PropertyType INTERVAL = new Interval();
    PropertyType LONG = new WholeNumber(Long.MIN_VALUE, Long.MAX_VALUE);
    PropertyType TEXT = new Text();

    PropertyType COLUMNS = new Columns();

    static PropertyType someOf(String... choices) {
        return new Choices(List.of(choices));
    }

    static PropertyType oneOf(String... choices) {
        return new Choice(List.of(choices));
    }

    static PropertyType intFrom(int least) {
        return new WholeNumber(least, Integer.MAX_VALUE);
    }

    /** The value that the text spells, or null if it spells none. */
    @Nullable
    Object parse(String text);

    /** Reads the value of any property. A malformed one is a failure that names the key. */
    static Object read(PropertyType type, String key, String text) {
        Object value = type.parse(text);
        if (value == null) {
            throw new DeltaLogException("Table property " + key + " is '" + text + "'; expected " + type);
        }
        return value;
    }

    /** One of some words, in any case. It parses to the listed spelling. */
    record Choice(List<String> choices) implements PropertyType {
        @Override
        public @Nullable String parse(String text) {
            for (String choice : choices) {
                if (choice.equalsIgnoreCase(text.strip())) {
                    return choice;
                }
            }
            return null;
        }

        @Override
        public String toString() {
            return String.join(" or ", choices);
        }
    }

    /** Any number of some words, with commas between them. It parses to the listed spellings, without spaces or repeats. */
    record Choices(List<String> choices) implements PropertyType {
        @Override
        public @Nullable String parse(String text) {
            List<String> chosen = text.isBlank()
                    ? List.of()
                    : Stream.of(text.split(",", -1))
                            .map(word -> word.strip().toLowerCase(Locale.ROOT))
                            .distinct()
                            .toList();
            return choices.containsAll(chosen) ? String.join(",", chosen) : null;
        }

        @Override
        public String toString() {
            return "any of " + String.join(" and ", choices) + ", separated by commas";
        }
    }

    /** A version of Parquet's format. It parses to its own text, without spaces around it. */
    record FormatVersion() implements PropertyType {
        @Override
        public @Nullable String parse(String text) {
            return text.strip().matches("1\\.0\\.0|2\\.\\d+\\.\\d+") ? text.strip() : null;
        }

        @Override
        public String toString() {
            return "1.0.0 or 2.x.y, such as 2.12.0";
        }
    }

    /** A list of column paths. It parses to its own text. */
    record Columns() implements PropertyType {
        @Override
        public @Nullable String parse(String text) {
            return text.isBlank() || ColumnPaths.parseList(text).isPresent() ? text : null;
        }

        @Override
        public String toString() {
            return "column names separated by commas, with back quotes around unusual ones";
        }
    }

    /** A {@code Long} in an inclusive range. */
    record WholeNumber(long least, long most) implements PropertyType {
        @Override
        public @Nullable Long parse(String text) {
            try {
                long number = Long.parseLong(text.strip());
                return number >= least && number <= most ? number : null;
            } catch (NumberFormatException e) {
                return null;
            }
        }

        @Override
        public String toString() {
            return "a whole number" + (least == Long.MIN_VALUE ? "" : " from " + least)
                    + (most == Long.MAX_VALUE ? "" : " to " + most);
        }
    }

    /** A {@link Duration}. */
    record Interval() implements PropertyType {
        @Override
        public @Nullable Duration parse(String text) {
            return Intervals.parse(text);
        }

        @Override
        public String toString() {
            return "an interval such as 'interval 7 days', in units from microseconds to weeks";
        }
    }

    /** Any string. */
    record Text() implements PropertyType {
        @Override
        public String parse(String text) {
            return text;
        }

        @Override
        public String toString() {
            return "text";
        }
    }
}
