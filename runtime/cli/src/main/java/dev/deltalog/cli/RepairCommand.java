package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.RepairLine;
import dev.deltalog.cli.internal.json.RepairLineJson;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.maintenance.Repair;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "repair",
        header = "Show what can be done about a damaged table, and do it only with --apply.",
        description =
                "It removes missing data files from the log, and mends a wrong .crc, _last_checkpoint, checkpoint or symlink manifest."
                        + " Deleted rows stay deleted. Exits 1 if there is damage that it cannot mend.",
        footer = {"  deltalog repair /data/orders", "  deltalog repair /data/orders --apply"})
final class RepairCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--force",
            order = 2,
            description =
                    "Apply it even if storage may only be out of reach, or a commit may be at fault and not its .crc file.")
    boolean force;

    @Override
    void execute(Terminal terminal) {
        Repair repair = force ? Repair.planForced(wholeLog(table)) : Repair.plan(wholeLog(table));
        Optional<CommitResult> result = commitIfAsked(repair, terminal);
        if (!repair.getUnresolvedProblems().isEmpty()) {
            foundFault();
        }
        if (json) {
            RepairLine line = RepairLine.builder()
                    .applied(apply)
                    .version(result.map(CommitResult::getVersion))
                    .missingFiles(repair.getMissingFiles())
                    .mendable(repair.getMendableProblems().stream()
                            .map(Problems::json)
                            .toList())
                    .unresolved(repair.getUnresolvedProblems().stream()
                            .map(Problems::json)
                            .toList())
                    .needsForce(!repair.getReasonsForForce().isEmpty())
                    .warnings(repair.getWarnings())
                    .build();
            JsonPrinter.print(terminal, RepairLineJson.toJson(line), result);
            return;
        }
        print(apply ? "Mended" : "Would mend", repair.getMendableProblems(), terminal);
        print("Cannot mend", repair.getUnresolvedProblems(), terminal);
        FileSummaries.print(apply ? "Found missing" : "Would remove, as missing,", repair.getMissingFiles(), terminal);
        terminal.line(result.map(committed ->
                        "Removed the missing files from the log, as version " + committed.getVersion() + ".")
                .orElseGet(() -> conclusion(repair)));
    }

    private String conclusion(Repair repair) {
        if (repair.getMendableProblems().isEmpty() && repair.getMissingFiles().getCount() == 0) {
            return repair.getUnresolvedProblems().isEmpty()
                    ? "Nothing to repair."
                    : "Nothing can be repaired from the log.";
        }
        if (apply) {
            return "No commit was needed.";
        }
        return repair.getReasonsForForce().isEmpty()
                ? howToApply()
                : "Read the warnings. To go ahead, run again " + missingOptions() + (force ? "." : " --force.");
    }

    private static void print(String deed, List<LogProblem> problems, Terminal terminal) {
        if (!problems.isEmpty()) {
            terminal.line(deed + " " + Text.count(problems.size(), "problem") + ":");
            Problems.print(problems, terminal);
        }
    }
}
