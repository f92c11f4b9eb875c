package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Kind;
import dev.deltalog.model.internal.SqlTokeniser.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The columns and functions that a Spark SQL expression names, such as a check constraint. This is no parser. It relies
 * on operands and operators taking turns, so that a word after an operand is a keyword even if a column has that name.
 */
public final class SqlText {
    private static final Set<String> VALUES = words("null true false");
    private static final Set<String> BARE_FUNCTIONS =
            words("current_date current_time current_timestamp current_user session_user");
    private static final Set<String> TRIM_SIDES = words("both leading trailing");
    private static final Set<String> BEFORE_OPERAND = words("not case when interval distinct from select");
    private static final Set<String> BETWEEN_OPERANDS =
            words("and or in is between like ilike rlike regexp escape when then else from for div placing");
    private static final Set<String> UNIT_FIRST =
            words("timestampadd timestampdiff dateadd datediff date_add date_diff timediff");

    /**
     * A chain of names such as {@code address.city}.
     *
     * @param ends the offset after each name
     * @param isCertain false where it may be something other than a column, such as a field of an array's element
     */
    public record Reference(List<String> names, int start, List<Integer> ends, boolean isCertain) {}

    /** A variable of a lambda, which hides a column of its name between two positions. */
    private record Variable(String name, int first, int last) {}

    private final String sql;
    private final List<Token> tokens;
    private final List<Variable> variables = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private final Set<String> functions = new TreeSet<>();

    public SqlText(String sql) {
        this.sql = sql;
        this.tokens = SqlTokeniser.tokens(sql, Dialect.SPARK);
        findVariables();
        scan();
    }

    static boolean isKeyword(String word) {
        return Stream.of(VALUES, BARE_FUNCTIONS, TRIM_SIDES, BEFORE_OPERAND, BETWEEN_OPERANDS)
                .anyMatch(set -> set.contains(word.toLowerCase(Locale.ROOT)));
    }

    public List<Reference> references() {
        return references;
    }

    /** The functions that it calls, in lower case. A subquery counts as a call of {@code select}. */
    public Set<String> functions() {
        return functions;
    }

    /**
     * The text with each certain reference to one of the table's columns respelled, where the function gives a spelling
     * that no variable of a lambda could hide.
     */
    public String rewrite(TableDefinition table, Function<SchemaField, Optional<String>> spelling) {
        StringBuilder text = new StringBuilder(sql);
        for (int i = references.size() - 1; i >= 0; i--) {
            Reference reference = references.get(i);
            table.resolve(reference.names())
                    .filter(unused -> reference.isCertain())
                    .ifPresent(field -> spelling.apply(field)
                            .filter(name -> !startsWithVariable(name))
                            .ifPresent(name -> text.replace(
                                    reference.start(),
                                    reference.ends().get(field.path().size() - 1),
                                    name)));
        }
        return text.toString();
    }

    private boolean startsWithVariable(String path) {
        return ColumnPaths.parseList(path).stream()
                .map(paths -> paths.get(0).get(0))
                .anyMatch(first ->
                        variables.stream().anyMatch(variable -> variable.name().equalsIgnoreCase(first)));
    }

    private void findVariables() {
        for (int arrow = 0; arrow < tokens.size(); arrow++) {
            if (word(arrow).equals("->")) {
                boolean isList = word(arrow - 1).equals(")");
                int at = isList ? arrow - 2 : arrow - 1;
                do {
                    variables.add(new Variable(name(at), at, endOfArgument(arrow)));
                    at -= 2;
                } while (isList && word(at + 1).equals(","));
            }
        }
    }

    private void scan() {
        boolean expectsOperand = true;
        for (int at = 0; at < tokens.size(); at++) {
            String word = word(at);
            if (word.equals("::") || (word.equals("as") && !expectsOperand)) {
                at = endOfType(at + 1);
            } else if (!isName(at)) {
                expectsOperand = !isLiteral(at) && !word.equals(")") && !word.equals("]");
            } else if (!expectsOperand) {
                expectsOperand = BETWEEN_OPERANDS.contains(word);
            } else if (isMember(at)) {
                at = readReference(at);
                expectsOperand = false;
            } else if (isOtherOperand(at)) {
                expectsOperand = false;
            } else if (word.equals("select") || (word(at + 1).equals("(") && !leadsToOperand(at))) {
                functions.add(name(at));
            } else if (!leadsToOperand(at)) {
                at = readReference(at);
                expectsOperand = false;
            }
        }
    }

    /** Whether the name picks a part out of a value, as in {@code items[0].price} or {@code variant:key}. */
    private boolean isMember(int at) {
        return word(at - 1).equals(".") || word(at - 1).equals(":");
    }

    /** Whether the name is a constant, a unit of time or the variable of a lambda. */
    private boolean isOtherOperand(int at) {
        boolean isTruthValue = word(at).equals("unknown")
                && word(word(at - 1).equals("not") ? at - 2 : at - 1).equals("is");
        // With two arguments, datediff and its like take a date first.
        boolean isUnit = word(at - 1).equals("(")
                && (word(at - 2).equals("extract")
                        || (UNIT_FIRST.contains(word(at - 2))
                                && word(at + 1).equals(",")
                                && word(endOfArgument(at + 1) + 1).equals(",")));
        boolean isVariable = !word(at + 1).equals("(")
                && variables.stream()
                        .anyMatch(variable -> variable.first() <= at
                                && at <= variable.last()
                                && variable.name().equals(name(at)));
        return VALUES.contains(word(at)) || isTruthValue || isUnit || isVariable;
    }

    /** Whether the name only introduces an operand. Spark reserves few words, so elsewhere these are columns. */
    private boolean leadsToOperand(int at) {
        String previous = word(at - 1);
        boolean opensTrim = previous.equals("(") && word(at - 2).equals("trim") && endOfArgument(at) > at;
        return isLiteral(at + 1)
                || word(at + 1).equals("=>")
                || switch (word(at)) {
                    case "not", "case" -> true;
                    case "when" -> previous.equals("case");
                    case "distinct" -> word(at + 1).equals("from");
                    case "from" -> opensTrim || previous.equals("distinct") || TRIM_SIDES.contains(previous);
                    case "interval" ->
                        word(at + 1).matches("[-+]")
                                && word(at + 3).matches("(year|month|week|day|hour|minute|(milli|micro)?second)s?");
                    default -> opensTrim && TRIM_SIDES.contains(word(at));
                };
    }

    /** Gives the position of the chain's last name. */
    private int readReference(int first) {
        List<String> names = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        int at = first - 2;
        do {
            at += 2;
            names.add(tokens.get(at).text());
            ends.add(tokens.get(at).end());
        } while (word(at + 1).equals(".") && isName(at + 2));
        references.add(new Reference(
                names, tokens.get(first).start(), ends, !isMember(first) && !BARE_FUNCTIONS.contains(word(first))));
        return at;
    }

    /** The last position of the type or the alias that starts here. */
    private int endOfType(int first) {
        if (!word(first + 1).equals(word(first).matches("array|map|struct") ? "<" : "(")) {
            return first;
        }
        int at = first + 1;
        for (int depth = 1; depth > 0 && at < tokens.size(); ) {
            at++;
            depth += word(at).matches("[(<]") ? 1 : word(at).matches("[)>]") ? -1 : 0;
        }
        return at;
    }

    /** The position before the next comma or closing parenthesis at this depth. */
    private int endOfArgument(int from) {
        int at = from;
        for (int depth = 0;
                at + 1 < tokens.size() && (depth > 0 || !word(at + 1).matches("[,)]"));
                at++) {
            depth += word(at + 1).equals("(") ? 1 : word(at + 1).equals(")") ? -1 : 0;
        }
        return at;
    }

    /** The token as it is written, in lower case. */
    private String word(int at) {
        return token(at)
                .map(token -> sql.substring(token.start(), token.end()).toLowerCase(Locale.ROOT))
                .orElse("");
    }

    private String name(int at) {
        return token(at).map(token -> token.text().toLowerCase(Locale.ROOT)).orElse("");
    }

    private boolean isLiteral(int at) {
        return token(at)
                .filter(token -> token.kind() == Kind.STRING || token.kind() == Kind.NUMBER)
                .isPresent();
    }

    private boolean isName(int at) {
        return !isLiteral(at) && token(at).filter(Token::canBeName).isPresent();
    }

    private Optional<Token> token(int at) {
        return at >= 0 && at < tokens.size() ? Optional.of(tokens.get(at)) : Optional.empty();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
