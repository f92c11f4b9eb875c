package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.Utf8Decoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The values of a dictionary page. parquet-java's own dictionary would make a new JVM load a hundred classes. */
final class PlainDictionary {
    private final ByteBuffer page;

    /** Where each value starts, and then where the last one ends. */
    private final int[] starts;

    /** How many bytes at the start of a value give its length. */
    private final int prefix;

    private final @Nullable String[] texts;

    PlainDictionary(SchemaElement column, byte[] bytes, int size) {
        int width = switch (column.getType()) {
            case BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Integer.BYTES + Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> column.getType_length();
            case BOOLEAN -> throw new ParquetFormatException("a column of booleans has a dictionary");
        };
        this.page = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.starts = new int[size + 1];
        this.prefix = column.getType() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
        this.texts = new String[size];
        for (int id = 0; id < size; id++) {
            int left = bytes.length - starts[id] - prefix;
            int length = prefix > 0 && left >= 0 ? page.getInt(starts[id]) : width;
            ParquetFormatException.unless(length >= 0 && length <= left, "the dictionary ends before its values do");
            starts[id + 1] = starts[id] + prefix + length;
        }
    }

    int intAt(int id) {
        return page.getInt(start(id));
    }

    long longAt(int id) {
        return page.getLong(start(id));
    }

    Binary bytesAt(int id) {
        int start = start(id);
        return Binary.fromConstantByteArray(page.array(), start, starts[id + 1] - start);
    }

    /** Each entry is decoded once, so equal values share one object. */
    String textAt(int id, Utf8Decoder decoder) {
        int start = start(id);
        String text = texts[id];
        if (text == null) {
            text = PlainReader.text(decoder, page.array(), start, starts[id + 1] - start);
            texts[id] = text;
        }
        return text;
    }

    private int start(int id) {
        ParquetFormatException.unless(
                id >= 0 && id < texts.length, "a page refers to a value that its dictionary lacks");
        return starts[id] + prefix;
    }
}
