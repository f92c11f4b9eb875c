package dev.deltalog.benchmarks;

import java.util.Map;

/** Sums up a set of files, in any order, so that libraries can be shown to agree. */
public final class Digest {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final boolean thorough;
    private long count;
    private long sum;

    /** A thorough digest covers every character. Timed runs take lengths only, so as not to time the hashing. */
    Digest(boolean thorough) {
        this.thorough = thorough;
    }

    public void add(String path, long size, Map<String, ? extends CharSequence> partitionValues, String stats) {
        long file = (size * MIXER + of(path)) * MIXER + of(stats);
        file = file * MIXER + of(String.valueOf(partitionValues.get("day")));
        sum += file ^ (file >>> 29);
        count++;
    }

    private int of(String text) {
        return thorough ? text.hashCode() : text.length();
    }

    @Override
    public String toString() {
        return count + ":" + Long.toHexString(sum);
    }
}
