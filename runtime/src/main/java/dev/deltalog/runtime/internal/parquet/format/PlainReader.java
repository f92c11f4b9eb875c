package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.Utf8Decoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** Reads integers and strings in plain encoding straight from the page. They are nearly all of a checkpoint. */
final class PlainReader extends ValuesReader {
    /** Partition values are this short, and repeat from row to row. */
    private static final int MAX_SHARED_BYTES = 32;

    private final ByteBuffer page;
    private final Type type;
    private String last = "";
    private int lastStart;
    private int lastEnd;

    PlainReader(ByteBuffer page, Type type) {
        this.page = page.slice().order(ByteOrder.LITTLE_ENDIAN);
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
        return page.getInt();
    }

    @Override
    public long readLong() {
        return page.getLong();
    }

    @Override
    public Binary readBytes() {
        int length = page.getInt();
        return Binary.fromReusedByteArray(page.array(), pass(length), length);
    }

    String readString(Utf8Decoder decoder) {
        int length = page.getInt();
        int start = pass(length);
        byte[] bytes = page.array();
        if (length > MAX_SHARED_BYTES || !Arrays.equals(bytes, start, start + length, bytes, lastStart, lastEnd)) {
            last = text(decoder, bytes, start, length);
            lastStart = start;
            lastEnd = start + length;
        }
        return last;
    }

    @Override
    public void skip() {
        pass(type == Type.BYTE_ARRAY ? page.getInt() : type == Type.INT64 ? Long.BYTES : Integer.BYTES);
    }

    /** Moves past some bytes, and gives their offset in the page's array. */
    private int pass(int length) {
        ParquetFormatException.unless(length >= 0 && length <= page.remaining(), "a page ends before its values do");
        int start = page.position();
        page.position(start + length);
        return page.arrayOffset() + start;
    }
}
