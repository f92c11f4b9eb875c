package dev.deltalog.model.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits SQL into tokens, and alone says what a name is. It refuses nothing: a stray character or an unclosed quote is a symbol. */
public final class SqlTokeniser {
    private static final String LETTER = "[\\p{L}\\p{M}\\p{N}_]";
    private static final Pattern WORD = Pattern.compile(LETTER + "++");
    private static final String DIGITS = "(?:\\d++(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][-+]?\\d++)?+";
    private static final String SPACE = "[\\p{javaWhitespace}\\p{Z}]";
    private static final String NEVER = "(?!)";

    /** The kinds of text differ in their spaces, comments, strings, numbers and operators, and never in their names. */
    public enum Dialect {
        /** Column paths and table names. */
        NAMES("\\s", NEVER, NEVER, NEVER),
        /** A backslash in a string is text. */
        PREDICATE(SPACE, "'(?:[^']++|'')*+'", DIGITS, "<=>|<=|>=|<>|!=|=="),
        /** Types, and the expressions in metadata. */
        SPARK(
                SPACE + "|\\uFEFF|--[^\\r\\n]*+|/\\*.*?\\*/",
                "[rR]'[^']*+'|[rR]\"[^\"]*+\"|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"",
                DIGITS + "(?:BD|bd|[LlSsYyDdFf])?+",
                "<=>|=>|->|::");

        /** Skips a gap, and has one group for each {@link Kind}, in their order. */
        private final Pattern token;

        Dialect(String gap, String string, String number, String operator) {
            token = Pattern.compile(
                    "(?:" + gap + ")*+(?:(" + string + ")|(" + number + "(?!" + LETTER + "))|(" + LETTER
                            + "++)|(`(?:[^`]++|``)*+`)|(" + operator + "|.)|())",
                    Pattern.DOTALL);
        }
    }

    public enum Kind {
        STRING,
        NUMBER,
        WORD,
        QUOTED_NAME,
        SYMBOL,
        END
    }

    /** {@code text} has no quotes or escapes; {@code start} and {@code end} are offsets into the SQL. */
    public record Token(Kind kind, String text, int start, int end) {
        public boolean is(String keywordOrSymbol) {
            return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
        }

        /** Where no value can stand, a number such as {@code 2024} is a name too. */
        public boolean canBeName() {
            return kind == Kind.WORD || kind == Kind.QUOTED_NAME || (kind == Kind.NUMBER && isWord(text));
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    private final String sql;
    private final Dialect dialect;
    private final Matcher matcher;
    private Token next;

    public SqlTokeniser(String sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
        this.matcher = dialect.token.matcher(sql);
        this.next = scan(0);
    }

    /** Every token before the end. */
    public static List<Token> tokens(String sql, Dialect dialect) {
        return Stream.generate(new SqlTokeniser(sql, dialect)::take)
                .takeWhile(token -> token.kind() != Kind.END)
                .toList();
    }

    /** The names between the dots, as people type them: a name such as {@code my-sales} needs no back quotes. Empty if one is missing or half quoted. */
    public static Optional<List<String>> dottedNames(String text) {
        SqlTokeniser tokens = new SqlTokeniser(text, Dialect.NAMES);
        List<String> names = new ArrayList<>();
        do {
            Token first = tokens.peek();
            int end = first.start();
            while (tokens.peek().kind() != Kind.END && !tokens.peek().is(".")) {
                end = tokens.take().end();
            }
            String name = text.substring(first.start(), end);
            boolean isQuoted = first.kind() == Kind.QUOTED_NAME && end == first.end();
            if (!isQuoted && (name.isEmpty() || name.contains("`"))) {
                return Optional.empty();
            }
            names.add(isQuoted ? first.text() : name);
        } while (tokens.accept("."));
        return Optional.of(names);
    }

    public static boolean isWord(String text) {
        return WORD.matcher(text).matches();
    }

    public static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Spark reads only ASCII names without back quotes. */
    public static String quoteForSpark(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : quote(name);
    }

    public Token peek() {
        return next;
    }

    public Token take() {
        Token taken = next;
        moveTo(taken.end());
        return taken;
    }

    /** Steps over a symbol, or over a keyword in any case, if it comes next. */
    public boolean accept(String keywordOrSymbol) {
        boolean found = next.is(keywordOrSymbol);
        if (found) {
            moveTo(next.end());
        }
        return found;
    }

    public void moveTo(int offset) {
        next = scan(offset);
    }

    private Token scan(int offset) {
        // The last group is empty, so there is always a match.
        matcher.region(offset, sql.length()).lookingAt();
        int group = 1;
        while (matcher.start(group) < 0) {
            group++;
        }
        Kind kind = KINDS.get(group - 1);
        String text = matcher.group(group);
        boolean isQuoted = kind == Kind.STRING || kind == Kind.QUOTED_NAME;
        return new Token(kind, isQuoted ? unquote(text) : text, matcher.start(group), matcher.end());
    }

    private String unquote(String quoted) {
        String quote = quoted.substring(0, 1);
        String inside = quoted.substring(1, quoted.length() - 1);
        if (dialect != Dialect.SPARK || quote.equals("`")) {
            return inside.replace(quote + quote, quote);
        }
        return quote.equalsIgnoreCase("r")
                ? inside.substring(1)
                : Pattern.compile("(?s)\\\\(u\\p{XDigit}{4}|.)|" + quote + quote)
                        .matcher(inside)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(escape.group(1) == null ? quote : unescape(escape.group(1))));
    }

    private static String unescape(String escape) {
        return switch (escape) {
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "%", "_" -> "\\" + escape;
            default -> escape.length() == 5 ? Character.toString(Integer.parseInt(escape.substring(1), 16)) : escape;
        };
    }
}
