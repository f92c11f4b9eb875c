package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.DriftLine;
import dev.deltalog.cli.internal.json.DriftLineJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.DriftKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "drift",
        header = "List the fields, actions and features that the model does not know. Exits 1 on drift.",
        description = "It reads commits and checkpoints, and prints the accessor that would declare each field.",
        footer = {"  deltalog drift docs/examples/orders", "  deltalog drift /data/tables/* --json"})
final class DriftCommand extends StoreCommand {
    @Parameters(paramLabel = "TABLE", arity = "1..*", description = "Paths or URIs, or names in the --catalog.")
    List<String> tables = new ArrayList<>();

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        for (String table : tables) {
            // One bad table must not hide the drift of the others.
            List<Drift> found;
            try {
                found = Drift.find(wholeLog(table));
            } catch (DeltaLogException e) {
                foundFault();
                Failures.report(e, terminal, verbose);
                continue;
            }
            if (!found.isEmpty()) {
                foundFault();
            }
            if (json) {
                found.forEach(drift -> JsonPrinter.print(terminal, DriftLineJson.toJson(toJson(table, drift))));
            } else {
                print(table, found, terminal);
            }
        }
    }

    private static DriftLine toJson(String table, Drift drift) {

        return DriftLine.builder()
                .table(table)
                .kind(drift.getKind().name())
                .name(drift.getName())
                .count(drift.getCount())
                .firstVersion(drift.getFirstVersion())
                .type(drift.getType())
                .schema(drift.getSchemaName())
                .accessor(drift.getAccessor())
                .newSchemas(drift.getNewSchemas())
                .build();
    }

    private static void print(String table, List<Drift> found, Terminal terminal) {
        if (found.isEmpty()) {
            terminal.line(table + ": no drift");
            return;
        }
        terminal.line(table + ": " + Text.count(found.size(), "unknown name"));
        terminal.blankLine();
        try (TextTable rows = new TextTable(terminal, "KIND", "NAME", ">COUNT", ">FIRST VERSION", "TYPE")) {
            found.forEach(drift -> rows.row(
                    drift.getKind().name().toLowerCase(Locale.ROOT),
                    Summaries.brief(drift.getName()),
                    Text.number(drift.getCount()),
                    Long.toString(drift.getFirstVersion()),
                    drift.getType().orElse("")));
        }
        // A schema that is nested in two places needs its accessor once.
        Set<String> printed = new HashSet<>();
        for (Drift drift : found) {
            if (drift.getKind() != DriftKind.FEATURE
                    && printed.add(drift.getSchemaName() + drift.getAccessor().orElse(drift.getName()))) {
                printDeclaration(drift, terminal);
            }
        }
        terminal.blankLine();
    }

    private static void printDeclaration(Drift drift, Terminal terminal) {
        if (drift.getAccessor().isEmpty()) {
            terminal.blankLine();
            terminal.line("No schema can declare " + Summaries.brief(drift.getName())
                    + ". It stays among the unknown fields.");
        }
        drift.getAccessor()
                .ifPresent(text ->
                        printSource("Paste into " + drift.getSchemaName().orElseThrow() + ".java:", text, terminal));
        drift.getNewSchemas().forEach((file, text) -> printSource("Create " + file + " beside it:", text, terminal));
    }

    private static void printSource(String title, String source, Terminal terminal) {
        terminal.blankLine();
        terminal.heading(title);
        terminal.blankLine();
        source.lines().forEach(line -> terminal.line(("    " + line).stripTrailing()));
    }
}
