package dev.deltalog.runtime.internal.sql;

import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Kind;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.internal.text.LiteralForms;
import dev.deltalog.runtime.internal.text.Lookalikes;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The tokens of a predicate. One that no predicate can hold is refused, with the likely cause. */
public final class PredicateTokens {
    private static final Set<String> RESERVED =
            Set.of("AND", "OR", "NOT", "IN", "BETWEEN", "IS", "NULL", "LIKE", "TRUE", "FALSE");
    private static final Set<String> SYMBOLS =
            Set.of("<=>", "<=", ">=", "<>", "!=", "==", "=", "<", ">", "(", ")", ",", ".", "-", "+");
    // The grammar has no arithmetic, so digits in this shape can only be meant as a date or a time.
    private static final Pattern DATE_OR_TIME =
            Pattern.compile("\\d{4}-\\d\\d?(?!\\d)|\\d{1,4}[-/.](\\d\\d?|[A-Za-z]{3})[-/.]\\d|\\d\\d?:\\d\\d");
    private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d|\\S+[T ]\\d\\d?:\\d\\d");
    private static final String STRAIGHT_QUOTES = "a string needs straight single quotes ('), not typographic ones";

    private final String sql;
    private final SqlTokeniser tokens;

    PredicateTokens(String sql) {
        this.sql = sql;
        this.tokens = new SqlTokeniser(sql, Dialect.PREDICATE);
        check(peek());
    }

    static boolean isReserved(String word) {
        return RESERVED.contains(word.toUpperCase(Locale.ROOT));
    }

    /** Whether the name reads back as itself without back quotes. */
    public static boolean isPlainName(String name) {
        return SqlTokeniser.isWord(name)
                && !Character.isDigit(name.charAt(0))
                && !isReserved(name)
                && RESERVED.stream().noneMatch(name::equalsIgnoreCase);
    }

    Token peek() {
        return tokens.peek();
    }

    Token take() {
        Token taken = tokens.take();
        check(peek());
        return taken;
    }

    boolean accept(String keywordOrSymbol) {
        boolean found = peek().is(keywordOrSymbol);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String keywordOrSymbol) {
        if (!accept(keywordOrSymbol)) {
            throw expected("'" + keywordOrSymbol + "'");
        }
    }

    Token expect(Kind kind, String description) {
        if (peek().kind() != kind) {
            throw expected(description);
        }
        return take();
    }

    ExpressionException expected(String what) {
        Token next = peek();
        String found = next.kind() == Kind.END ? "the end" : Texts.shorten(sql.substring(next.start(), next.end()));
        return error(next.start(), "expected " + what + ", found " + found);
    }

    ExpressionException error(int offset, String problem) {
        return new ExpressionException(
                "Syntax error at position " + (sql.codePointCount(0, offset) + 1) + ": " + problem);
    }

    private void check(Token token) {
        int start = token.start();
        boolean isDigitWord =
                token.kind() == Kind.WORD && Character.isDigit(token.text().charAt(0));
        if ((isDigitWord || token.kind() == Kind.NUMBER) && startsAt(start, DATE_OR_TIME)) {
            PrimitiveType type = startsAt(start, TIME) ? PrimitiveType.TIMESTAMP : PrimitiveType.DATE;
            throw error(start, "put the " + type + " in single quotes; " + LiteralForms.of(type));
        }
        if (isDigitWord) {
            throw error(
                    start,
                    "malformed number; a string needs single quotes, and a name that starts with a digit needs back quotes");
        }
        if (token.is("'") || token.is("`")) {
            String advice = Lookalikes.hasTypographicQuote(sql.substring(start)) ? "; " + STRAIGHT_QUOTES : "";
            throw error(start, "the " + token.text() + " that opens here is never closed" + advice);
        }
        if (token.kind() == Kind.SYMBOL && !SYMBOLS.contains(token.text())) {
            String advice = Lookalikes.hasTypographicQuote(token.text())
                    ? STRAIGHT_QUOTES
                    : "if it is part of a string, that needs single quotes, and a name needs back quotes";
            throw error(start, "unexpected character " + Lookalikes.name(sql.codePointAt(start)) + "; " + advice);
        }
    }

    private boolean startsAt(int offset, Pattern pattern) {
        return pattern.matcher(sql).region(offset, sql.length()).lookingAt();
    }
}
