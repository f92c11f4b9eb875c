package dev.deltalog.runtime.expressions;

import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.text.LiteralForms;
import dev.deltalog.runtime.internal.text.Lookalikes;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits SQL text into tokens. It always holds the next token, so that the parser can look at it first. */
final class SqlLexer {
    private static final Set<String> RESERVED =
            Set.of("AND", "OR", "NOT", "IN", "BETWEEN", "IS", "NULL", "LIKE", "TRUE", "FALSE");
    // Longest first, so that "<=>" is not read as "<=".
    private static final List<String> SYMBOLS =
            List.of("<=>", "<=", ">=", "<>", "!=", "==", "=", "<", ">", "(", ")", ",", ".", "-", "+");
    // The grammar has no arithmetic, so digits in this shape can only be meant as a date or a time.
    private static final Pattern DATE_OR_TIME =
            Pattern.compile("\\d{4}-\\d\\d?(?!\\d)|\\d{1,4}[-/.](\\d\\d?|[A-Za-z]{3})[-/.]\\d|\\d\\d?:\\d\\d");
    private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d|\\S+[T ]\\d\\d?:\\d\\d");
    private static final String STRAIGHT_QUOTES = "a string needs straight single quotes ('), not typographic ones";

    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    /** {@code text} is unquoted; {@code start} and {@code end} are offsets into the SQL. */
    record Token(Kind kind, String text, int start, int end) {
        boolean is(String keywordOrSymbol) {
            return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
        }
    }

    private final String sql;
    private int position;
    private Token next;

    SqlLexer(String sql) {
        this.sql = sql;
        this.next = scan();
    }

    static boolean isReserved(String word) {
        return RESERVED.contains(word.toUpperCase(Locale.ROOT));
    }

    /** Whether the name reads back as itself without back quotes. */
    static boolean isPlainName(String name) {
        return !name.isEmpty()
                && startsWord(name.codePointAt(0))
                && name.codePoints().allMatch(SqlLexer::continuesWord)
                && !isReserved(name)
                && RESERVED.stream().noneMatch(name::equalsIgnoreCase);
    }

    Token peek() {
        return next;
    }

    Token take() {
        Token taken = next;
        next = scan();
        return taken;
    }

    boolean accept(String keywordOrSymbol) {
        boolean found = next.is(keywordOrSymbol);
        if (found) {
            next = scan();
        }
        return found;
    }

    void expect(String keywordOrSymbol) {
        if (!accept(keywordOrSymbol)) {
            throw expected("'" + keywordOrSymbol + "'");
        }
    }

    Token expect(Kind kind, String description) {
        if (next.kind() != kind) {
            throw expected(description);
        }
        return take();
    }

    ExpressionException expected(String what) {
        String found = next.kind() == Kind.END ? "the end" : Texts.shorten(sql.substring(next.start(), next.end()));
        return error(next.start(), "expected " + what + ", found " + found);
    }

    ExpressionException error(int offset, String problem) {
        return new ExpressionException(
                "Syntax error at position " + (sql.codePointCount(0, offset) + 1) + ": " + problem);
    }

    private Token scan() {
        while (position < sql.length() && isSpace(sql.charAt(position))) {
            position++;
        }
        if (position == sql.length()) {
            return new Token(Kind.END, "", position, position);
        }
        int first = sql.codePointAt(position);
        if (first == '\'' || first == '`') {
            return quoted((char) first);
        }
        if (isDigitAt(position) || (first == '.' && isDigitAt(position + 1))) {
            return number();
        }
        return startsWord(first) ? word() : symbol(first);
    }

    private Token quoted(char quote) {
        int start = position;
        StringBuilder text = new StringBuilder();
        do {
            int closing = sql.indexOf(quote, position + 1);
            if (closing < 0) {
                String advice = Lookalikes.hasTypographicQuote(sql.substring(start)) ? "; " + STRAIGHT_QUOTES : "";
                throw error(start, "the " + quote + " that opens here is never closed" + advice);
            }
            // After a doubled quote, its second half is kept as text.
            text.append(sql, position == start ? position + 1 : position, closing);
            position = closing + 1;
        } while (isAt(position, quote));
        return new Token(quote == '`' ? Kind.QUOTED_NAME : Kind.STRING, text.toString(), start, position);
    }

    private Token number() {
        int start = position;
        if (startsHere(DATE_OR_TIME)) {
            PrimitiveType type = startsHere(TIME) ? PrimitiveType.TIMESTAMP : PrimitiveType.DATE;
            throw error(start, "put the " + type + " in single quotes; " + LiteralForms.of(type));
        }
        skipDigits();
        if (isAt(position, '.')) {
            position++;
            skipDigits();
        }
        if (isAt(position, 'e') || isAt(position, 'E')) {
            int digits = position + (isAt(position + 1, '+') || isAt(position + 1, '-') ? 2 : 1);
            if (isDigitAt(digits)) {
                position = digits;
                skipDigits();
            }
        }
        if (position < sql.length() && continuesWord(sql.codePointAt(position))) {
            throw error(
                    start,
                    "malformed number; a string needs single quotes, and a name that starts with a digit needs back quotes");
        }
        return new Token(Kind.NUMBER, sql.substring(start, position), start, position);
    }

    private Token word() {
        int start = position;
        while (position < sql.length() && continuesWord(sql.codePointAt(position))) {
            position += Character.charCount(sql.codePointAt(position));
        }
        return new Token(Kind.WORD, sql.substring(start, position), start, position);
    }

    private Token symbol(int first) {
        int start = position;
        for (String symbol : SYMBOLS) {
            if (sql.startsWith(symbol, start)) {
                position += symbol.length();
                return new Token(Kind.SYMBOL, symbol, start, position);
            }
        }
        String advice = Lookalikes.hasTypographicQuote(Character.toString(first))
                ? STRAIGHT_QUOTES
                : "if it is part of a string, that needs single quotes, and a name needs back quotes";
        throw error(start, "unexpected character " + Lookalikes.name(first) + "; " + advice);
    }

    private boolean startsHere(Pattern pattern) {
        return pattern.matcher(sql).region(position, sql.length()).lookingAt();
    }

    private void skipDigits() {
        while (isDigitAt(position)) {
            position++;
        }
    }

    private boolean isAt(int offset, char wanted) {
        return offset < sql.length() && sql.charAt(offset) == wanted;
    }

    private boolean isDigitAt(int offset) {
        return offset < sql.length() && sql.charAt(offset) >= '0' && sql.charAt(offset) <= '9';
    }

    // isWhitespace alone leaves out the no-break spaces.
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    private static boolean startsWord(int codePoint) {
        return codePoint == '_' || Character.isLetter(codePoint);
    }

    private static boolean continuesWord(int codePoint) {
        return codePoint == '_' || Character.isLetterOrDigit(codePoint);
    }
}
