package dev.deltalog.model.types;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Kind;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in SQL text. Each step skips the spaces and comments after it, so the position is always at a token. */
final class SqlCursor {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(?!\\d)");

    private final String text;
    private final SqlTokeniser tokens;

    SqlCursor(String text) {
        this.text = text;
        this.tokens = new SqlTokeniser(text, Dialect.SPARK);
    }

    int position() {
        return tokens.peek().start();
    }

    boolean isAtEnd() {
        return tokens.peek().kind() == Kind.END;
    }

    Optional<MatchResult> peek(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position(), text.length());
        return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
    }

    Optional<MatchResult> take(Pattern pattern) {
        Optional<MatchResult> found = peek(pattern);
        found.ifPresent(match -> tokens.moveTo(match.end()));
        return found;
    }

    boolean accept(String token) {
        return tokens.accept(token);
    }

    void expect(String token) {
        if (!accept(token)) {
            throw expected("'" + token + "'");
        }
    }

    /** A word, in lower case. */
    String keyword(String what) {
        return take(tokens.peek().kind() == Kind.WORD, what).toLowerCase(Locale.ROOT);
    }

    String name() {
        return take(tokens.peek().canBeName(), "a column's name, plain or in back quotes");
    }

    int number() {
        return Integer.parseInt(
                take(NUMBER).orElseThrow(() -> expected("a number")).group());
    }

    String string() {
        return take(tokens.peek().kind() == Kind.STRING, "text between straight quotes");
    }

    private String take(boolean isExpected, String what) {
        if (!isExpected) {
            throw expected(what);
        }
        return tokens.take().text();
    }

    DeltaLogException expected(String what) {
        return invalid(position(), "expected " + what + ", but found " + describeNext());
    }

    DeltaLogException invalid(int at, String problem) {
        return new DeltaLogException("Invalid SQL type at character " + (at + 1) + ": " + problem);
    }

    /** Pasted text brings quotes and dashes that only look like the right ones, so those are named. */
    private String describeNext() {
        if (isAtEnd()) {
            return "the end";
        }
        Token token = tokens.peek();
        if (token.canBeName()) {
            return "'" + text.substring(token.start(), token.end()) + "'";
        }
        int next = text.codePointAt(position());
        return next > ' ' && next <= '~'
                ? "'" + Character.toString(next) + "'"
                : String.format(Locale.ROOT, "U+%04X (%s)", next, Character.getName(next));
    }
}
