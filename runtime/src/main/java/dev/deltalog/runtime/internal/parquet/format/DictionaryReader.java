package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.Utf8Decoder;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** Reads a dictionary-encoded page as parquet-java's own reader does, but with {@link RleDecoder}. */
final class DictionaryReader extends ValuesReader {
    private final PlainDictionary dictionary;
    private final RleDecoder ids;

    DictionaryReader(PlainDictionary dictionary, ByteBuffer page) {
        int width = page.get();
        this.dictionary = dictionary;
        this.ids = new RleDecoder(page, width);
    }

    String readString(Utf8Decoder decoder) {
        return dictionary.textAt(ids.next(), decoder);
    }

    @Override
    public Binary readBytes() {
        return dictionary.bytesAt(ids.next());
    }

    @Override
    public float readFloat() {
        return Float.intBitsToFloat(readInteger());
    }

    @Override
    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public int readInteger() {
        return dictionary.intAt(ids.next());
    }

    @Override
    public long readLong() {
        return dictionary.longAt(ids.next());
    }

    @Override
    public void skip() {
        ids.skip(1);
    }

    @Override
    public void skip(int count) {
        ids.skip(count);
    }
}
