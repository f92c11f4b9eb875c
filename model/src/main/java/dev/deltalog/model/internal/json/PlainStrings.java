package dev.deltalog.model.internal.json;

import dev.deltalog.model.internal.ByteWords;

/** Scans and decodes the strings of {@link PlainTokens}. */
sealed interface PlainStrings permits Utf8Strings, TextStrings {
    /** The position of the next quote, or of the next byte that {@link #plain} cannot decode. */
    int endOfPlainRun(byte[] bytes, int from);

    /** The text of a plain run. */
    String plain(byte[] bytes, int from, int to);

    /** As {@link #plain}, for a text that is likely to come again. */
    String name(byte[] bytes, int from, int to);

    /** Reads any string from after its opening quote, and gives the position after its closing one. */
    int read(byte[] bytes, int from) throws UnusualJsonException;

    /** The string that {@link #read} read last. */
    String text();

    /** Marks the quotes, backslashes and control characters. */
    static long special(long word) {
        return ByteWords.equalTo(word, '"') | ByteWords.equalTo(word, '\\') | ByteWords.below(word, ' ');
    }

    /** The byte after a backslash, if it stands for itself. */
    static byte escaped(byte next) throws UnusualJsonException {
        if (next != '"' && next != '\\' && next != '/') {
            throw new UnusualJsonException();
        }
        return next;
    }
}
