package dev.deltalog.runtime.internal.parquet.format;

/** Bytes that break the format. The reader that knows the file and the column turns this into the public failure. */
public final class ParquetFormatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ParquetFormatException(String problem) {
        super(problem);
    }

    public static void unless(boolean sound, String problem) {
        if (!sound) {
            throw new ParquetFormatException(problem);
        }
    }
}
