package dev.deltalog.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Fits the examples of a command's help to the terminal, so that they can still be pasted into a shell. */
final class Examples {
    /** A space before an option or a pipe, outside double quotes. */
    private static final Pattern BREAK = Pattern.compile("(?<=\\S) (?=(?:--|\\|)(?:[^\"]*\"[^\"]*\")*[^\"]*$)");

    private static final String CONTINUES = " \\";

    private Examples() {}

    static void fit(CommandLine command) {
        UsageMessageSpec help = command.getCommandSpec().usageMessage();
        help.footer(Stream.of(help.footer())
                .flatMap(example -> fit(example).stream())
                .toArray(String[]::new));
        command.getSubcommands().values().forEach(Examples::fit);
    }

    private static List<String> fit(String example) {
        if (example.length() < Terminal.USUAL_WIDTH) {
            return List.of(example);
        }
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String part : BREAK.split(example, -1)) {
            if (line.isEmpty()) {
                line = part;
            } else if ((line + " " + part + CONTINUES).length() < Terminal.USUAL_WIDTH) {
                line += " " + part;
            } else {
                lines.add(line + CONTINUES);
                line = "      " + part;
            }
        }
        lines.add(line);
        return lines;
    }
}
