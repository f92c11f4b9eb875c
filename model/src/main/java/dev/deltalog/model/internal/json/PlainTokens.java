package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.internal.ByteWords;
import java.io.IOException;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of JSON as writers usually spell it: one line of UTF-8, with few kinds of escapes. It gives what Jackson would,
 * or else throws {@link UnusualJsonException}. docs/performance.md says what it saves over Jackson alone.
 *
 * <p>It never looks for the end of its array. A line feed must follow the JSON, and {@link #SLACK} more bytes after that.
 */
public final class PlainTokens implements JsonTokens {
    static final int SLACK = Long.BYTES;

    // Jackson applies the real limits, which are far above these.
    private static final int MAX_NAME_BYTES = 1000;
    private static final int MAX_NUMBER_BYTES = 100;
    private static final int DIGITS_THAT_FIT_A_LONG = 18;

    /** Where names and strings come from: a line of UTF-8, or a text for each of whose characters there is one byte. */
    private final PlainStrings strings;

    private byte[] bytes = new byte[0];
    private int position;
    private JsonToken token = JsonToken.NOT_AVAILABLE;
    private int nameStart;
    private int nameEnd;
    private boolean nameIsPlain;
    private String escapedName = "";
    private int valueStart;
    private int valueEnd;
    private boolean valueIsPlain;

    /** A bit for each open container, the innermost lowest, under a leading 1. An object's bit is set. */
    private long containers;

    PlainTokens(PlainStrings strings) {
        this.strings = strings;
    }

    /** The tokens of a text that is to hold one value. */
    public static PlainTokens of(String json) {
        byte[] line = TextStrings.narrow(json, 1 + SLACK);
        line[json.length()] = '\n';
        PlainTokens tokens = new PlainTokens(new TextStrings(json));
        tokens.start(line, 0);
        return tokens;
    }

    void start(byte[] line, int at) {
        bytes = line;
        position = at;
        token = JsonToken.NOT_AVAILABLE;
        containers = 1;
    }

    /** Checks that the value has ended and is all of its line, and gives the start of the next line. */
    int endLine() throws UnusualJsonException {
        position += peek() == '\r' ? 1 : 0;
        require(containers == 1 && bytes[position] == '\n');
        return position + 1;
    }

    @Override
    public boolean hasEnded() throws UnusualJsonException {
        require(endLine() == bytes.length - SLACK);
        return true;
    }

    @Override
    public JsonToken currentToken() {
        return token;
    }

    @Override
    public JsonToken nextToken() throws UnusualJsonException {
        if (token == JsonToken.FIELD_NAME || token == JsonToken.NOT_AVAILABLE) {
            token = value();
        } else if ((containers & 1) == 1) {
            nextName();
        } else {
            token = advance(JsonToken.START_ARRAY, ']') ? value() : JsonToken.END_ARRAY;
        }
        return token;
    }

    @Override
    public @Nullable String nextFieldName() throws UnusualJsonException {
        return nextName() ? currentName() : null;
    }

    @Override
    public int nextFieldIndex(NameIndex known) throws UnusualJsonException {
        if (!nextName()) {
            return NameIndex.END;
        }
        int index = nameIsPlain ? known.indexOf(bytes, nameStart, nameEnd) : NameIndex.UNSURE;
        return index == NameIndex.UNSURE ? known.indexOf(currentName()) : index;
    }

    // It keeps no state, which makes it much faster than going from token to token.
    @Override
    public void skipOtherFields(NameIndex known) throws UnusualJsonException {
        byte[] text = bytes;
        for (int at = position; text[at] == ',' && text[at + 1] == '"'; position = at) {
            int end = strings.endOfPlainRun(text, at + 2);
            if (text[end] != '"'
                    || text[end + 1] != ':'
                    || end - at > MAX_NAME_BYTES
                    || known.indexOf(text, at + 2, end) != NameIndex.OTHER) {
                return;
            }
            at = end + 2;
            if (text[at] == '"') {
                at = strings.endOfPlainRun(text, at + 1);
                if (text[at++] != '"') {
                    return;
                }
            } else if (text[at] == '-' || isDigit(text[at])) {
                at = endOfNumber(at, endOfInteger(at));
            } else {
                return;
            }
        }
    }

    private boolean nextName() throws UnusualJsonException {
        require(containers > 1 && (containers & 1) == 1 && token != JsonToken.FIELD_NAME);
        if (!advance(JsonToken.START_OBJECT, '}')) {
            token = JsonToken.END_OBJECT;
            return false;
        }
        skip('"');
        nameStart = position;
        nameIsPlain = string();
        nameEnd = position - 1;
        if (!nameIsPlain) {
            escapedName = strings.text();
        }
        require(nameEnd - nameStart < MAX_NAME_BYTES);
        skip(':');
        token = JsonToken.FIELD_NAME;
        return true;
    }

    /** Moves from after a string's opening quote to after its closing one. A plain one is decoded only on demand. */
    private boolean string() throws UnusualJsonException {
        int end = strings.endOfPlainRun(bytes, position);
        boolean isPlain = bytes[end] == '"';
        position = isPlain ? end + 1 : strings.read(bytes, position);
        return isPlain;
    }

    @Override
    public String currentName() {
        return nameIsPlain ? strings.name(bytes, nameStart, nameEnd) : escapedName;
    }

    @Override
    public String getText() {
        if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
            return valueIsPlain ? strings.plain(bytes, valueStart, valueEnd) : strings.text();
        }
        return token == JsonToken.FIELD_NAME ? currentName() : token.asString();
    }

    @Override
    public Supplier<String> deferText() throws IOException {
        return strings instanceof TextStrings text
                        && valueIsPlain
                        && (token == JsonToken.VALUE_STRING || token.isNumeric())
                ? text.deferred(valueStart, valueEnd)
                : JsonTokens.super.deferText();
    }

    @Override
    public boolean isLong() {
        return token == JsonToken.VALUE_NUMBER_INT && (isShort() || new BigInteger(getText()).bitLength() < Long.SIZE);
    }

    @Override
    public int getIntValue() throws UnusualJsonException {
        long integer = getLongValue();
        require(integer == (int) integer);
        return (int) integer;
    }

    @Override
    public long getLongValue() throws UnusualJsonException {
        require(isLong());
        boolean negative = bytes[valueStart] == '-';
        int first = negative ? valueStart + 1 : valueStart;
        int count = (valueEnd - first - 1) % Long.BYTES + 1;
        long magnitude = ByteWords.number(ByteWords.get(bytes, first), count);
        for (int at = first + count; at < valueEnd; at += Long.BYTES) {
            magnitude = magnitude * 100_000_000 + ByteWords.number(ByteWords.get(bytes, at), Long.BYTES);
        }
        return negative ? -magnitude : magnitude;
    }

    // No action has a floating-point field.
    @Override
    public float getFloatValue() throws UnusualJsonException {
        throw new UnusualJsonException();
    }

    @Override
    public double getDoubleValue() throws UnusualJsonException {
        throw new UnusualJsonException();
    }

    @Override
    public void skipChildren() throws UnusualJsonException {
        if (token.isStructStart()) {
            for (long inside = containers; containers >= inside; ) {
                nextToken();
            }
        }
    }

    /** Moves past the comma before a container's next item, or else past the container's end. Says whether there is an item. */
    private boolean advance(JsonToken opening, char closing) throws UnusualJsonException {
        if (peek() == closing) {
            position++;
            containers >>= 1;
            return false;
        }
        if (token != opening) {
            skip(',');
        }
        return true;
    }

    private JsonToken value() throws UnusualJsonException {
        return switch (peek()) {
            case '"' -> {
                valueStart = ++position;
                valueIsPlain = string();
                valueEnd = position - 1;
                yield JsonToken.VALUE_STRING;
            }
            case '{' -> open(JsonToken.START_OBJECT);
            case '[' -> open(JsonToken.START_ARRAY);
            case 't' -> literal(JsonToken.VALUE_TRUE);
            case 'f' -> literal(JsonToken.VALUE_FALSE);
            case 'n' -> literal(JsonToken.VALUE_NULL);
            default -> number();
        };
    }

    private JsonToken open(JsonToken opening) throws UnusualJsonException {
        position++;
        containers = containers << 1 | (opening == JsonToken.START_OBJECT ? 1 : 0);
        require(containers > 0);
        return opening;
    }

    private JsonToken literal(JsonToken expected) throws UnusualJsonException {
        for (byte letter : expected.asByteArray()) {
            require(bytes[position++] == letter);
        }
        return expected;
    }

    private JsonToken number() throws UnusualJsonException {
        valueStart = position;
        int integerEnd = endOfInteger(position);
        position = valueEnd = endOfNumber(position, integerEnd);
        valueIsPlain = true;
        return position == integerEnd ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    private int endOfInteger(int start) throws UnusualJsonException {
        int first = bytes[start] == '-' ? start + 1 : start;
        int end = endOfDigits(first);
        require(end - first == 1 || bytes[first] != '0');
        return end;
    }

    private int endOfNumber(int start, int integerEnd) throws UnusualJsonException {
        int at = bytes[integerEnd] == '.' ? endOfDigits(integerEnd + 1) : integerEnd;
        if (bytes[at] == 'e' || bytes[at] == 'E') {
            at = endOfDigits(bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
        }
        require(at - start <= MAX_NUMBER_BYTES);
        return at;
    }

    /** Passes one or more digits. A word at a time, since a branch on each would be mispredicted. */
    private int endOfDigits(int first) throws UnusualJsonException {
        int at = first;
        long others;
        while ((others = ByteWords.notDigits(ByteWords.get(bytes, at))) == 0) {
            at += Long.BYTES;
        }
        at += ByteWords.beforeMark(others);
        require(at > first);
        return at;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    private boolean isShort() {
        return valueEnd - valueStart <= DIGITS_THAT_FIT_A_LONG;
    }

    private void skip(char wanted) throws UnusualJsonException {
        require(peek() == wanted);
        position++;
    }

    /** The next byte that is not a space. */
    private byte peek() {
        while (bytes[position] == ' ') {
            position++;
        }
        return bytes[position];
    }

    private static void require(boolean usual) throws UnusualJsonException {
        if (!usual) {
            throw new UnusualJsonException();
        }
    }
}
