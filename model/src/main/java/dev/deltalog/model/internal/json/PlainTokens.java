package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.internal.Utf8;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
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

    /** Null for a text that was a string. That is valid UTF-8 and is never overwritten, so it is decoded only on demand. */
    private final @Nullable FieldNames names;

    private final PlainStrings strings = new PlainStrings();
    private byte[] bytes = new byte[0];
    private int position;
    private JsonToken token = JsonToken.NOT_AVAILABLE;
    private int nameStart;
    private int nameEnd;
    private @Nullable String name;
    private int valueStart;
    private int valueEnd;
    private @Nullable String string;
    private long integer;

    /** A bit for each open container, the innermost lowest, under a leading 1. An object's bit is set. */
    private long containers;

    PlainTokens(@Nullable FieldNames names) {
        this.names = names;
    }

    /** The tokens of a text that is to hold one value. */
    public static PlainTokens of(String json) throws UnusualJsonException {
        require(Utf8.canEncode(json));
        byte[] text = json.getBytes(UTF_8);
        byte[] line = Arrays.copyOf(text, text.length + 1 + SLACK);
        line[text.length] = '\n';
        PlainTokens tokens = new PlainTokens(null);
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
        return name == null ? known.indexOf(bytes, nameStart, nameEnd) : known.indexOf(name);
    }

    private boolean nextName() throws UnusualJsonException {
        require(containers > 1 && (containers & 1) == 1 && token != JsonToken.FIELD_NAME);
        if (!advance(JsonToken.START_OBJECT, '}')) {
            token = JsonToken.END_OBJECT;
            return false;
        }
        skip('"');
        nameStart = position;
        name = string();
        nameEnd = position - 1;
        require(nameEnd - nameStart < MAX_NAME_BYTES);
        skip(':');
        token = JsonToken.FIELD_NAME;
        return true;
    }

    /** Moves from after a string's opening quote to after its closing one. Gives null if its bytes can be decoded later. */
    private @Nullable String string() throws UnusualJsonException {
        int end = PlainStrings.endOfPlainRun(bytes, position, names == null);
        if (bytes[end] == '"') {
            position = end + 1;
            return null;
        }
        position = strings.read(bytes, position);
        return strings.text();
    }

    @Override
    public String currentName() {
        if (name != null) {
            return name;
        }
        return names == null ? decode(bytes, nameStart, nameEnd) : names.of(bytes, nameStart, nameEnd);
    }

    @Override
    public String getText() {
        if (token == JsonToken.VALUE_STRING && string != null) {
            return string;
        }
        if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
            return decode(bytes, valueStart, valueEnd);
        }
        return token == JsonToken.FIELD_NAME ? currentName() : token.asString();
    }

    @Override
    public Supplier<String> deferText() throws IOException {
        return names == null && (token == JsonToken.VALUE_STRING ? string == null : token.isNumeric())
                ? new Undecoded(bytes, valueStart, valueEnd)
                : JsonTokens.super.deferText();
    }

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Undecoded(byte[] bytes, int from, int to) implements Supplier<String> {
        @Override
        public String get() {
            return decode(bytes, from, to);
        }
    }

    private static String decode(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    @Override
    public boolean isLong() {
        return token == JsonToken.VALUE_NUMBER_INT && (isShort() || new BigInteger(getText()).bitLength() < Long.SIZE);
    }

    @Override
    public int getIntValue() throws UnusualJsonException {
        require(getLongValue() == (int) integer);
        return (int) integer;
    }

    @Override
    public long getLongValue() throws UnusualJsonException {
        require(isLong());
        return integer;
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
                string = string();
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
        boolean negative = accept('-');
        long magnitude = accept('0') ? 0 : digits();
        integer = negative ? -magnitude : magnitude;
        int integerEnd = position;
        if (accept('.')) {
            digits();
        }
        if (accept('e') || accept('E')) {
            position += bytes[position] == '+' || bytes[position] == '-' ? 1 : 0;
            digits();
        }
        valueEnd = position;
        require(position - valueStart <= MAX_NUMBER_BYTES);
        return position == integerEnd ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** Reads one or more digits. Their value wraps around if it is too large. */
    private long digits() throws UnusualJsonException {
        int at = position;
        long value = 0;
        for (byte digit; (digit = bytes[at]) >= '0' && digit <= '9'; at++) {
            value = value * 10 + (digit - '0');
        }
        require(at > position);
        position = at;
        return value;
    }

    private boolean isShort() {
        return position - valueStart <= DIGITS_THAT_FIT_A_LONG;
    }

    private boolean accept(char wanted) {
        boolean found = bytes[position] == wanted;
        position += found ? 1 : 0;
        return found;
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
