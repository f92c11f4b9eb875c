package dev.deltalog.cli;

import java.io.File;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people type from habit, and what they mean by it. */
final class Hints {
    private static final Map<String, String> COMMANDS = Map.of(
            "fsck", "To find damage use 'deltalog verify TABLE --data', and to mend it 'deltalog repair TABLE'.",
            "health", "'deltalog describe TABLE' ends with the table's health.",
            "show",
                    "To show a table use 'deltalog describe TABLE', and to show a commit 'deltalog actions TABLE@v12'.");

    private static final Pattern HOME = Pattern.compile("(?s)(?:--[\\w-]+=)?(~[\\w.-]*(?=/)|~$)(.*)");
    private static final Pattern BARE_VERSION = Pattern.compile("(?s)(.+)@(\\d{1,16})");

    private Hints() {}

    static Optional<String> forCommand(String name) {
        return Optional.ofNullable(COMMANDS.get(name.toLowerCase(Locale.ROOT)))
                .map(hint -> "There is no command '" + name + "'. " + hint);
    }

    /** Taking it as it is would look in a folder named "~", or create one, which is risky to delete. */
    static Optional<String> forTilde(String... args) {
        return Stream.of(args)
                .map(HOME::matcher)
                .filter(path -> path.matches() && !new File(path.group(1)).exists())
                .findFirst()
                .map(path -> "The shell did not expand the ~ of '" + path.group(1) + path.group(2)
                        + "', as it is quoted or follows a sign. Write the whole path, or $HOME for your own home.");
    }

    /** A table's name may really end in a number, so this looks at both readings. */
    static void refuseBareVersion(String table, StoreCommand command) {
        Matcher parts = BARE_VERSION.matcher(table);
        if (parts.matches()
                && command.address(parts.group(1)).exists()
                && (command.catalog.isGiven() || !command.address(table).exists())) {
            throw command.wrongUsage("There is no table " + table + ". A version takes a v, as in " + parts.group(1)
                    + "@v" + parts.group(2));
        }
    }
}
