package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.ByteWords;
import dev.deltalog.model.internal.Utf8Decoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** Reads integers and strings in plain encoding straight from the page. They are nearly all of a checkpoint. */
final class PlainReader extends ValuesReader {
    /** Partition values are this short, and repeat from row to row. */
    private static final int MAX_SHARED_BYTES = 32;

    private final byte[] page;
    private final int end;
    private final Type type;
    private int position;
    private String last = "";
    private int lastStart;
    private int lastEnd;

    PlainReader(ByteBuffer values, Type type) {
        this.page = values.array();
        this.position = values.arrayOffset() + values.position();
        this.end = position + values.remaining();
        this.type = type;
    }

    static boolean reads(Type type) {
        return type == Type.BYTE_ARRAY || type == Type.INT64 || type == Type.INT32;
    }

    /** Fails if the bytes are not UTF-8. */
    static String text(Utf8Decoder decoder, byte[] bytes, int offset, int length) {
        String text = decoder.decode(bytes, offset, length);
        if (text == null) {
            throw new ParquetFormatException("a string is not valid UTF-8");
        }
        return text;
    }

    @Override
    public int readInteger() {
        int at = pass(Integer.BYTES);
        return (page[at] & 0xFF) | (page[at + 1] & 0xFF) << 8 | (page[at + 2] & 0xFF) << 16 | page[at + 3] << 24;
    }

    @Override
    public long readLong() {
        return ByteWords.get(page, pass(Long.BYTES));
    }

    @Override
    public Binary readBytes() {
        int length = readInteger();
        return Binary.fromReusedByteArray(page, pass(length), length);
    }

    String readString(Utf8Decoder decoder) {
        int length = readInteger();
        int start = pass(length);
        if (length > MAX_SHARED_BYTES) {
            return text(decoder, page, start, length);
        }
        if (!Arrays.equals(page, start, position, page, lastStart, lastEnd)) {
            last = text(decoder, page, start, length);
            lastStart = start;
            lastEnd = position;
        }
        return last;
    }

    @Override
    public void skip() {
        skip(1);
    }

    @Override
    public void skip(int count) {
        if (type != Type.BYTE_ARRAY) {
            pass(Math.multiplyExact(count, type == Type.INT64 ? Long.BYTES : Integer.BYTES));
            return;
        }
        for (int i = 0; i < count; i++) {
            pass(readInteger());
        }
    }

    /** Moves past some bytes, and gives their offset. */
    private int pass(int length) {
        if (length < 0 || length > end - position) {
            throw new ParquetFormatException("a page ends before its values do");
        }
        position += length;
        return position - length;
    }
}
