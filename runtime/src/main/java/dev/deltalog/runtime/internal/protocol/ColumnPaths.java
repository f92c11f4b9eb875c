package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.internal.SqlTokeniser.Dialect;
import dev.deltalog.model.internal.SqlTokeniser.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Column paths as SQL spells them, such as {@code a, `b c`.d}. */
public final class ColumnPaths {
    private ColumnPaths() {}

    /** The paths of a list that commas separate. Empty if the text is not such a list. */
    public static Optional<List<List<String>>> parseList(String text) {
        List<List<String>> paths = new ArrayList<>();
        List<String> path = new ArrayList<>();
        SqlTokeniser tokens = new SqlTokeniser(text, Dialect.NAMES);
        while (tokens.peek().canBeName()) {
            path.add(tokens.take().text());
            if (!tokens.accept(".")) {
                paths.add(List.copyOf(path));
                path.clear();
                if (!tokens.accept(",")) {
                    return tokens.peek().kind() == Kind.END ? Optional.of(paths) : Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    public static String format(List<String> path) {
        return path.stream()
                .map(name -> SqlText.isKeyword(name) ? SqlTokeniser.quote(name) : SqlTokeniser.quoteForSpark(name))
                .collect(Collectors.joining("."));
    }
}
