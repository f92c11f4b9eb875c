package dev.deltalog.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts and sums up rows of a {@link RowTable}, in any order: in Java as they are written, and in SQL as an engine reads them. */
public final class RowDigest {
    /** The files in a table's folder that hold the digest of its live rows, and of those that the query selects. */
    public static final String ALL = "_all-rows";

    public static final String SELECTED = "_selected-rows";

    private final MessageDigest md5;
    private long count;
    private long sum;

    public RowDigest() {
        try {
            md5 = MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** In Spark's dialect. */
    public static String sql(String table, String predicate) {
        String values = Stream.of(
                        "id",
                        "customer",
                        "quantity",
                        "store",
                        "price",
                        "CAST(round(discount * 100) AS INT)",
                        "country",
                        "product",
                        "coupon",
                        "shipped",
                        "unix_micros(created)",
                        "day")
                .map(value -> "CAST(" + value + " AS STRING)")
                .collect(Collectors.joining(", "));
        return "SELECT count(*), sum(CAST(conv(substr(md5(concat_ws('|', " + values
                + ")), 1, 8), 16, 10) AS BIGINT)) FROM " + table + " WHERE " + predicate;
    }

    /** Returns an engine's answer, if it is that of the rows as they were written. */
    static String expect(Path table, String rows, String answer) throws IOException {
        String expected = Files.readString(table.resolve(rows));
        if (!answer.equals(expected)) {
            throw new IllegalStateException("The rows of " + table + " gave " + answer + ", not " + expected);
        }
        return answer;
    }

    /** Takes the values that {@link #sql} lists, in its order. */
    public void add(@Nullable Object... values) {
        String text =
                Stream.of(values).filter(Objects::nonNull).map(String::valueOf).collect(Collectors.joining("|"));
        sum += Integer.toUnsignedLong(
                ByteBuffer.wrap(md5.digest(text.getBytes(UTF_8))).getInt());
        count++;
    }

    @Override
    public String toString() {
        return count + ":" + sum;
    }
}
