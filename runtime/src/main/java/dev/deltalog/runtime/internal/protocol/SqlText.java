package dev.deltalog.runtime.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns and functions that a Spark SQL expression names, such as a check constraint. This is no parser. It relies
 * on operands and operators taking turns, so that a word after an operand is a keyword even if a column has that name.
 */
public final class SqlText {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)--[^\\n]*+|/\\*.*?\\*/|'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\""
                    + "|\\d++(?:\\.\\d*+)?(?:[eE][-+]?\\d++)?(?:BD|bd|[LlSsYyDdFf])?(?![\\p{L}_])|" + ColumnPaths.NAME
                    + "|->|::|\\S");
    private static final Set<String> VALUES =
            words("null true false unknown current_date current_timestamp current_user");
    private static final Set<String> BEFORE_OPERAND =
            words("not case when interval distinct from both leading trailing select");
    private static final Set<String> BETWEEN_OPERANDS =
            words("and or in is between like ilike rlike regexp escape when then else from for div placing");
    private static final Set<String> UNIT_FIRST =
            words("extract timestampadd timestampdiff dateadd datediff date_add date_diff timediff");

    /**
     * A chain of names such as {@code address.city}.
     *
     * @param ends the offset after each name
     * @param isCertain false where it may be something other than a column, such as the variable of a lambda
     */
    public record Reference(List<String> names, int start, List<Integer> ends, boolean isCertain) {}

    private final String sql;
    private final List<MatchResult> tokens;
    private final List<Reference> references = new ArrayList<>();
    private final Set<String> functions = new TreeSet<>();
    private final boolean hasUnclearNames;

    public SqlText(String sql) {
        this.sql = sql;
        this.tokens = TOKEN.matcher(sql)
                .results()
                .filter(token ->
                        !token.group().startsWith("--") && !token.group().startsWith("/*"))
                .toList();
        this.hasUnclearNames =
                tokens.stream().anyMatch(token -> Set.of("->", "::").contains(token.group()));
        scan();
    }

    static boolean isKeyword(String word) {
        return Stream.of(VALUES, BEFORE_OPERAND, BETWEEN_OPERANDS)
                .anyMatch(set -> set.contains(word.toLowerCase(Locale.ROOT)));
    }

    public List<Reference> references() {
        return references;
    }

    /** The functions that it calls, in lower case. A subquery counts as a call of {@code select}. */
    public Set<String> functions() {
        return functions;
    }

    /** The text with each certain reference to one of the table's columns respelled, where the function gives a spelling. */
    public String rewrite(TableDefinition table, Function<SchemaField, Optional<String>> spelling) {
        StringBuilder text = new StringBuilder(sql);
        for (int i = references.size() - 1; i >= 0; i--) {
            Reference reference = references.get(i);
            table.resolve(reference.names())
                    .filter(unused -> reference.isCertain())
                    .ifPresent(field -> spelling.apply(field)
                            .ifPresent(name -> text.replace(
                                    reference.start(),
                                    reference.ends().get(field.path().size() - 1),
                                    name)));
        }
        return text.toString();
    }

    private void scan() {
        boolean expectsOperand = true;
        for (int at = 0; at < tokens.size(); at++) {
            String word = word(at);
            if (!isName(at)) {
                expectsOperand = !isLiteral(at) && !word.equals(")") && !word.equals("]");
            } else if (!expectsOperand) {
                at = word.equals("as") ? endOfType(at) : at;
                expectsOperand = BETWEEN_OPERANDS.contains(word);
            } else if (BEFORE_OPERAND.contains(word) || VALUES.contains(word)) {
                expectsOperand = !VALUES.contains(word);
                if (word.equals("select")) {
                    functions.add(word);
                }
            } else if (word(at + 1).equals("(")) {
                functions.add(ColumnPaths.unquote(word));
            } else if (!isLiteral(at + 1)) {
                at = readReference(at);
                expectsOperand = false;
            }
        }
    }

    /** Gives the position of the chain's last name. */
    private int readReference(int first) {
        List<String> names = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        int at = first - 2;
        do {
            at += 2;
            names.add(ColumnPaths.unquote(tokens.get(at).group()));
            ends.add(tokens.get(at).end());
        } while (word(at + 1).equals(".") && isName(at + 2));
        boolean isMemberOfResult =
                word(first - 1).equals(".") || word(first - 1).equals(":");
        boolean mayBeUnit = word(first - 1).equals("(")
                && UNIT_FIRST.contains(word(first - 2))
                && word(first)
                        .matches(
                                "(year|quarter|month|mon|week|day|hour|min|minute|sec|second|dow|doy|\\w+second|\\w+of\\w+)s?");
        references.add(new Reference(
                names, tokens.get(first).start(), ends, !hasUnclearNames && !isMemberOfResult && !mayBeUnit));
        return at;
    }

    /** The position before the parenthesis that closes a cast. */
    private int endOfType(int as) {
        int at = as;
        for (int depth = 0;
                at + 1 < tokens.size() && (depth > 0 || !word(at + 1).equals(")"));
                at++) {
            depth += word(at + 1).equals("(") ? 1 : word(at + 1).equals(")") ? -1 : 0;
        }
        return at;
    }

    private String word(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).group().toLowerCase(Locale.ROOT) : "";
    }

    private boolean isLiteral(int at) {
        return word(at).matches("(?s)['\"].*|[\\d.]*\\d[\\d.]*(e[-+]?\\d+)?(bd|[lsydf])?");
    }

    private boolean isName(int at) {
        return !isLiteral(at) && word(at).matches(ColumnPaths.NAME);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
