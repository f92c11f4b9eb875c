package dev.deltalog.runtime.internal.parquet.format;

/** Invalid or unsupported Parquet data. {@link ParquetFile#failure} adds the file and the column to the message. */
public final class ParquetFormatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ParquetFormatException(String problem) {
        super(problem);
    }

    public static void unless(boolean valid, String problem) {
        if (!valid) {
            throw new ParquetFormatException(problem);
        }
    }
}
