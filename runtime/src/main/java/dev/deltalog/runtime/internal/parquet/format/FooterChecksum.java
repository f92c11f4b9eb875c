package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * The CRC-32 of a footer that we write, for which Parquet has no place. It is a note of eight hexadecimal digits, and
 * covers every other byte of the footer.
 */
final class FooterChecksum {
    private static final String KEY = "deltalog.footerCrc32";
    private static final int DIGITS = 8;

    /** Thrift puts a field header and a length between a key and its value. */
    private static final int VALUE_OFFSET = KEY.length() + 2;

    private FooterChecksum() {}

    /** The footer's last note, which {@link #fillIn} completes. */
    static KeyValue placeholder() {
        return new KeyValue(KEY).setValue("0".repeat(DIGITS));
    }

    static void fillIn(byte[] bytes, int from, int to) {
        int value = findValue(bytes, from, to);
        System.arraycopy(digits(bytes, from, value, to).getBytes(US_ASCII), 0, bytes, value, DIGITS);
    }

    /** Whether a checksum confirms the footer that these bytes encode. Fails if a footer of ours contradicts it. */
    static boolean confirms(FileMetaData footer, byte[] bytes, int from, int to) {
        Optional<String> recorded = Footer.find(footer.getKey_value_metadata(), KEY);
        // A tool that rewrites a file may copy its notes.
        if (recorded.isEmpty() || !String.valueOf(footer.getCreated_by()).startsWith(FileShape.WRITER)) {
            return false;
        }
        ParquetFormatException.unless(
                recorded.get().equals(digits(bytes, from, findValue(bytes, from, to), to)),
                "it does not match its checksum");
        return true;
    }

    /** It looks from the end, as a column's name or bound may spell the key too. */
    private static int findValue(byte[] bytes, int from, int to) {
        byte[] key = KEY.getBytes(US_ASCII);
        for (int at = to - DIGITS - VALUE_OFFSET; at >= from; at--) {
            if (Arrays.equals(bytes, at, at + key.length, key, 0, key.length)) {
                return at + VALUE_OFFSET;
            }
        }
        throw new ParquetFormatException("its checksum is cut short");
    }

    private static String digits(byte[] bytes, int from, int value, int to) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, value - from);
        crc.update(bytes, value + DIGITS, to - value - DIGITS);
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
