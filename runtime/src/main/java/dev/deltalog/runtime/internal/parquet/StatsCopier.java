package dev.deltalog.runtime.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.internal.ByteWords;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.internal.parquet.format.TextEncoder;
import dev.deltalog.runtime.internal.stats.BoundText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies JSON statistics into the columns of {@code stats_parsed} in one pass. It knows only the spelling of Spark and of this
 * library: no spaces or escapes, and no members but those columns, in their order. It gives up on anything else, and
 * {@link StatsSink} then parses the text in the general way, with the same result.
 */
final class StatsCopier {
    private static final int GIVE_UP = -1;
    private static final int MAX_NUMBER_BYTES = 100;
    /** More digits may overflow unnoticed. */
    private static final int MAX_LONG_DIGITS = 19;

    /** Up to these powers of ten, an integer is an exact double, so the quotient of two is rounded correctly. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(16).toArray();

    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    /** A member of a JSON object: a column, or a struct of further members. */
    static final class Member {
        private final byte[] label;
        private final @Nullable TypedSink sink;
        private final ValueClass values;
        private final boolean isCount;
        private final List<Member> members = new ArrayList<>();

        private Member(String name, @Nullable TypedSink sink, boolean isCount) {
            this.label = Utf8.encodeJson(BoundText.label(name));
            this.sink = sink;
            this.values = sink == null ? ValueClass.NONE : sink.type().valueClass();
            this.isCount = isCount;
        }

        /** Adds a column if there is a sink, and else a struct. */
        Member add(String name, @Nullable TypedSink sink, boolean isCount) {
            Member member = new Member(name, sink, isCount);
            members.add(member);
            return member;
        }

        private void writeNulls() {
            if (sink != null) {
                sink.leaf().writeNull(0);
            } else {
                members.forEach(Member::writeNulls);
            }
        }
    }

    private final Member root = new Member("", null, false);
    private final TextEncoder text = new TextEncoder();
    /** The text. A zero follows it, at which every scan stops. */
    private byte[] bytes = {};
    /** The value of the digits of the current number, which wraps around if they are too many. */
    private long digits;

    Member root() {
        return root;
    }

    /** False if it gave up, after which the row has some of the columns. */
    boolean copy(String json) {
        if (!text.encode(json)) {
            return false;
        }
        bytes = text.array();
        return struct(root, 0) == text.length();
    }

    // Each of these copies a value, and gives the position after it.

    private int struct(Member struct, int start) {
        byte before = '{';
        int at = start;
        for (int i = 0; i < struct.members.size(); i++) {
            Member member = struct.members.get(i);
            if (bytes[at] != before || !has(member.label, at + 1)) {
                member.writeNulls();
                continue;
            }
            at += 1 + member.label.length;
            at = member.sink == null ? struct(member, at) : scalar(member, member.sink, at);
            if (at == GIVE_UP) {
                return GIVE_UP;
            }
            before = ',';
        }
        at += before == '{' && bytes[at] == '{' ? 1 : 0;
        return at > start && bytes[at] == '}' ? at + 1 : GIVE_UP;
    }

    private int scalar(Member member, TypedSink sink, int start) {
        if (member.values == ValueClass.BOOLEAN) {
            boolean value = has(TRUE, start);
            sink.leaf().write(value, 0);
            return value ? start + TRUE.length : has(FALSE, start) ? start + FALSE.length : GIVE_UP;
        }
        return bytes[start] == '"' ? string(member, sink, start + 1) : number(member, sink, start);
    }

    private int string(Member member, TypedSink sink, int start) {
        int end = start;
        for (int plain = Long.BYTES; plain == Long.BYTES; end += plain) {
            long word = ByteWords.get(bytes, end);
            plain = ByteWords.beforeMark(
                    ByteWords.equalTo(word, '"') | ByteWords.equalTo(word, '\\') | ByteWords.below(word, ' '));
        }
        if (bytes[end] != '"' || member.isCount) {
            return GIVE_UP;
        }
        if (member.values == ValueClass.STRING) {
            sink.leaf().write(bytes, start, end - start, 0);
        } else if (!time(member, sink, start, end - start)) {
            parse(sink, start, end);
        }
        return end + 1;
    }

    /** Copies {@code 2025-03-01} to a date, or {@code 2025-03-01T01:02:03.004Z} to a timestamp, and says whether it did. */
    private boolean time(Member member, TypedSink sink, int at, int length) {
        try {
            if (member.values == ValueClass.LOCAL_DATE && length == "2025-03-01".length()) {
                sink.write(date(at));
                return true;
            }
            if (member.values == ValueClass.INSTANT
                    && length == "2025-03-01T01:02:03.004Z".length()
                    && bytes[at + 23] == 'Z') {
                int millis = pair('.', at + 20) * 10 + digit(at + 22);
                LocalTime time =
                        LocalTime.of(pair('T', at + 11), pair(':', at + 14), pair(':', at + 17), millis * 1_000_000);
                // A timestamp column stores a wall-clock time as that time in UTC.
                sink.write(date(at).atTime(time));
                return true;
            }
        } catch (DateTimeException malformed) {
            // Nothing was written yet.
        }
        return false;
    }

    private LocalDate date(int at) {
        return LocalDate.of(
                pair('"', at) * 100 + digit(at + 2) * 10 + digit(at + 3), pair('-', at + 5), pair('-', at + 8));
    }

    private int pair(char before, int at) {
        if (bytes[at - 1] != before) {
            throw new DateTimeException("not a separator");
        }
        return digit(at) * 10 + digit(at + 1);
    }

    private int digit(int at) {
        int digit = bytes[at] - '0';
        if (digit < 0 || digit > 9) {
            throw new DateTimeException("not a digit");
        }
        return digit;
    }

    private int number(Member member, TypedSink sink, int start) {
        boolean isNegative = bytes[start] == '-';
        int first = isNegative ? start + 1 : start;
        digits = 0;
        int point = bytes[first] == '0' ? first + 1 : digits(first);
        if (point == GIVE_UP || member.values == ValueClass.STRING) {
            return GIVE_UP;
        }
        if (member.values == ValueClass.LONG || member.values == ValueClass.INTEGER) {
            long value = isNegative ? -digits : digits;
            if (member.values == ValueClass.LONG) {
                sink.leaf().write(value, 0);
            } else {
                sink.leaf().write((int) value, 0);
            }
            boolean fits = point - first <= MAX_LONG_DIGITS
                    && digits >= 0
                    && (member.values == ValueClass.LONG || value == (int) value);
            return fits && !(isNegative && member.isCount) ? point : GIVE_UP;
        }
        int mantissaEnd = bytes[point] == '.' ? digits(point + 1) : point;
        int end = mantissaEnd == GIVE_UP ? GIVE_UP : exponent(mantissaEnd);
        if (end == GIVE_UP || end - start > MAX_NUMBER_BYTES) {
            return GIVE_UP;
        }
        if (member.values == ValueClass.DOUBLE && end == mantissaEnd && end - first < POWERS_OF_TEN.length) {
            double value = digits / POWERS_OF_TEN[Math.max(0, end - point - 1)];
            sink.leaf().write(isNegative ? -value : value, 0);
        } else {
            parse(sink, start, end);
        }
        return end;
    }

    private int exponent(int start) {
        if (bytes[start] != 'e' && bytes[start] != 'E') {
            return start;
        }
        return digits(bytes[start + 1] == '+' || bytes[start + 1] == '-' ? start + 2 : start + 1);
    }

    private int digits(int start) {
        long value = digits;
        int at = start;
        for (int digit; (digit = bytes[at] - '0') >= 0 && digit <= 9; at++) {
            value = value * 10 + digit;
        }
        digits = value;
        return at > start ? at : GIVE_UP;
    }

    private void parse(TypedSink sink, int start, int end) {
        Object bound = BoundText.parse(new String(bytes, start, end - start, UTF_8), sink.type());
        sink.write(StatsSink.storable(bound, sink.type()));
    }

    private boolean has(byte[] expected, int at) {
        int end = at + expected.length;
        return end <= text.length() && Arrays.equals(bytes, at, end, expected, 0, expected.length);
    }
}
