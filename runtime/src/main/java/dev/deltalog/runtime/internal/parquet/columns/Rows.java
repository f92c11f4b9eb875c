package dev.deltalog.runtime.internal.parquet.columns;

import java.util.Arrays;

/** The rows of a batch that are still wanted, in order, numbered from the start of the file. */
public final class Rows {
    private final long[] numbers;

    Rows(long[] numbers) {
        this.numbers = numbers;
    }

    public int size() {
        return numbers.length;
    }

    public long get(int index) {
        return numbers[index];
    }

    /** How many rows from the index on have a number below {@code until}. */
    int count(int from, long until) {
        // The numbers rise, so there cannot be more.
        int most = from + (int) Math.max(0, Math.min(numbers.length - from, until - numbers[from]));
        if (most == from || numbers[most - 1] < until) {
            return most - from;
        }
        int found = Arrays.binarySearch(numbers, from, most, until);
        return (found < 0 ? -found - 1 : found) - from;
    }

    /** How many of those follow the first without a gap. */
    int countConsecutive(int from, long until) {
        int most = (int) Math.min(numbers.length - from, until - numbers[from]);
        int count = numbers[from + most - 1] == numbers[from] + most - 1 ? most : 1;
        while (count < most && numbers[from + count] == numbers[from] + count) {
            count++;
        }
        return count;
    }

    public Rows keep(boolean[] wanted) {
        long[] kept = new long[numbers.length];
        int count = 0;
        for (int i = 0; i < numbers.length; i++) {
            if (wanted[i]) {
                kept[count++] = numbers[i];
            }
        }
        return count == numbers.length ? this : new Rows(Arrays.copyOf(kept, count));
    }
}
