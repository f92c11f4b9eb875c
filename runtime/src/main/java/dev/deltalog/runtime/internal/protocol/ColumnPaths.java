package dev.deltalog.runtime.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Column paths as SQL spells them, such as {@code a, `b c`.d}. */
public final class ColumnPaths {
    /** One name, plain or in back quotes. */
    static final String NAME = "`(?:[^`]|``)*+`|[\\p{L}\\p{N}_]++";

    private static final Pattern STEP = Pattern.compile("\\G\\s*(" + NAME + ")\\s*([.,]|\\z)");

    private ColumnPaths() {}

    /** The paths of a list that commas separate. Empty if the text is not such a list. */
    public static Optional<List<List<String>>> parseList(String text) {
        List<List<String>> paths = new ArrayList<>();
        List<String> path = new ArrayList<>();
        for (Matcher step = STEP.matcher(text); step.find(); ) {
            path.add(unquote(step.group(1)));
            if (!step.group(2).equals(".")) {
                paths.add(List.copyOf(path));
                path.clear();
            }
            if (step.group(2).isEmpty()) {
                return Optional.of(paths);
            }
        }
        return Optional.empty();
    }

    public static String format(List<String> path) {
        return path.stream()
                .map(name -> name.matches("[A-Za-z_]\\w*") && !SqlText.isKeyword(name)
                        ? name
                        : "`" + name.replace("`", "``") + "`")
                .collect(Collectors.joining("."));
    }

    static String unquote(String name) {
        return name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }
}
