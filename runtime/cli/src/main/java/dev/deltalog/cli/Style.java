package dev.deltalog.cli;

import java.util.Map;

/** How a line stands out on a terminal. */
enum Style {
    PLAIN(0),
    BOLD(1),
    RED(31),
    GREEN(32),
    YELLOW(33);

    private final int code;

    Style(int code) {
        this.code = code;
    }

    /** A line about a change begins with its sign. */
    static Style ofChange(String line) {
        String text = line.stripLeading();
        return text.startsWith("+ ") ? GREEN : text.startsWith("- ") ? RED : text.startsWith("~ ") ? YELLOW : PLAIN;
    }

    static boolean isWanted(boolean onTerminal, Map<String, String> environment) {
        return onTerminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    String apply(String text) {
        return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
