package dev.deltalog.runtime.internal.parquet.format;

import java.nio.ByteBuffer;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/** Reads a dictionary-encoded page as parquet-java's own reader does, but with {@link RleDecoder}. */
final class DictionaryReader extends ValuesReader {
    private final Dictionary dictionary;
    private final RleDecoder ids;

    DictionaryReader(Dictionary dictionary, ByteBuffer page) {
        int width = page.get();
        this.dictionary = dictionary;
        this.ids = new RleDecoder(page, width);
    }

    @Override
    public int readValueDictionaryId() {
        return ids.next();
    }

    @Override
    public Binary readBytes() {
        return dictionary.decodeToBinary(ids.next());
    }

    @Override
    public float readFloat() {
        return dictionary.decodeToFloat(ids.next());
    }

    @Override
    public double readDouble() {
        return dictionary.decodeToDouble(ids.next());
    }

    @Override
    public int readInteger() {
        return dictionary.decodeToInt(ids.next());
    }

    @Override
    public long readLong() {
        return dictionary.decodeToLong(ids.next());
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
