package dev.deltalog.runtime.internal.parquet.format;

/** Bytes that break the format. The reader that knows the file and the column turns this into the public failure. */
public final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Damage(String problem) {
        super(problem);
    }

    public static void unless(boolean sound, String problem) {
        if (!sound) {
            throw new Damage(problem);
        }
    }
}
