package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.ByteWords;
import dev.deltalog.model.internal.Utf8;
import java.io.IOException;
import java.util.Arrays;

/**
 * Writes one value as Jackson would, or else throws {@link UnusualJsonException}. It starts at almost no cost, and escapes a
 * word at a time, because the statistics in an add have a quote every few bytes.
 */
final class PlainSink implements JsonSink {
    /** Room for a word whose every byte is escaped, for the word that is written past it, and for punctuation. */
    private static final int SLACK = 4 * Long.BYTES;

    private byte[] bytes = new byte[1024];
    private int length;
    private boolean followsValue;

    /** The encoder runs again on Jackson if the value is not plain or is refused, so it must have no other effect. */
    static String format(JsonStrings.Encoder encoder) {
        PlainSink sink = new PlainSink();
        try {
            encoder.write(new JsonOutput(sink, unknown -> {}));
            return new String(sink.bytes, 0, sink.length, UTF_8);
        } catch (IOException | DeltaLogException e) {
            return JsonStrings.format(encoder);
        }
    }

    @Override
    public void writeStartObject() {
        open('{');
    }

    @Override
    public void writeEndObject() {
        close('}');
    }

    @Override
    public void writeStartArray() {
        open('[');
    }

    @Override
    public void writeEndArray() {
        close(']');
    }

    @Override
    public void writeFieldName(String name) throws UnusualJsonException {
        writeString(name);
        bytes[length++] = ':';
        followsValue = false;
    }

    @Override
    public void writeString(String value) throws UnusualJsonException {
        beginValue(value.length());
        bytes[length++] = '"';
        if (!copyIfPlain(value)) {
            escape(value);
        }
        bytes[length++] = '"';
    }

    @Override
    public void writeBoolean(boolean value) {
        writeScalar(Boolean.toString(value));
    }

    @Override
    public void writeNull() {
        writeScalar("null");
    }

    @Override
    public void writeNumber(int value) {
        writeScalar(Integer.toString(value));
    }

    @Override
    public void writeNumber(long value) {
        writeScalar(Long.toString(value));
    }

    @Override
    public void writeNumber(float value) {
        writeScalar(Float.toString(value));
    }

    @Override
    public void writeNumber(double value) {
        writeScalar(Double.toString(value));
    }

    @Override
    public void writeNumber(String spelling) {
        writeScalar(spelling);
    }

    // Jackson words the refusal.
    @Override
    public String pointer() {
        return "";
    }

    private void open(char bracket) {
        beginValue(1);
        bytes[length++] = (byte) bracket;
        followsValue = false;
    }

    private void close(char bracket) {
        reserve(length, 1);
        bytes[length++] = (byte) bracket;
        followsValue = true;
    }

    private void writeScalar(String ascii) {
        beginValue(ascii.length());
        copyIfPlain(ascii);
    }

    private void beginValue(int size) {
        reserve(length, size);
        if (followsValue) {
            bytes[length++] = ',';
        }
        followsValue = true;
    }

    /** Appends the text if it is ASCII that needs no escape, and says whether it was. */
    private boolean copyIfPlain(String text) {
        byte[] out = bytes;
        int start = length;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                return false;
            }
            out[start + i] = (byte) next;
        }
        length += text.length();
        return true;
    }

    private void escape(String text) throws UnusualJsonException {
        if (!Utf8.canEncode(text)) {
            throw new UnusualJsonException();
        }
        byte[] utf8 = text.getBytes(UTF_8);
        for (int at = 0; at < utf8.length; ) {
            at = escapeUsualWords(utf8, at);
            // The next word has something else in it, or is at the end, so it is taken byte by byte.
            reserve(length, 0);
            for (int end = Math.min(utf8.length, at + Long.BYTES); at < end; at++) {
                byte next = utf8[at];
                if (next >= 0 && next < ' ') {
                    throw new UnusualJsonException();
                }
                bytes[length] = '\\';
                length += next == '"' || next == '\\' ? 1 : 0;
                bytes[length++] = next;
            }
        }
    }

    /** Appends words in which only quotes need an escape, and gives the position after them. */
    private int escapeUsualWords(byte[] utf8, int from) {
        int end = length;
        int at = from;
        for (; at < utf8.length - 2 * Long.BYTES; at += Long.BYTES) {
            long word = ByteWords.get(utf8, at);
            if ((ByteWords.equalTo(word, '\\') | ByteWords.below(word, ' ')) != 0) {
                break;
            }
            byte[] out = reserve(end, 0);
            ByteWords.put(out, end, word);
            long quotes = ByteWords.eachEqualTo(word, '"');
            int next = end + Long.BYTES + Long.bitCount(quotes);
            // Two at a time, since a branch on their number would be mispredicted. A missing one lands past the word.
            do {
                int first = ByteWords.beforeMark(quotes);
                quotes &= quotes - 1;
                int second = ByteWords.beforeMark(quotes);
                quotes &= quotes - 1;
                out[end + first] = '\\';
                ByteWords.put(out, end + first + 1, word >>> (first * Byte.SIZE));
                out[end + second + 1] = '\\';
                ByteWords.put(out, end + second + 2, word >>> (second * Byte.SIZE));
                end += 2;
            } while (quotes != 0);
            end = next;
        }
        length = end;
        return at;
    }

    private byte[] reserve(int used, int more) {
        if (more + SLACK > bytes.length - used) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(used + SLACK, more), 2 * bytes.length));
        }
        return bytes;
    }
}
