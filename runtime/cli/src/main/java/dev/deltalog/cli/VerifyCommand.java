package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.ProblemLineJson;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogVerification;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        header = "Check every file of a log against the others. Exits 1 on damage.",
        description =
                "It finds gaps, unreadable files, incomplete checkpoints, missing sidecars, a bad _last_checkpoint, and"
                        + " checksums, checkpoints and compactions that disagree with the commits. It also finds wrong bounds in a"
                        + " checkpoint, stale symlink manifests, and commits that change rows by breaking a commit rule. With --json, each line is a problem.",
        footer = {"  deltalog verify docs/examples/orders", "  deltalog verify /data/orders --data"})
final class VerifyCommand extends StoreCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--data",
            order = 1,
            description =
                    "Also check that the live data files and their deletion vector files exist, with the right size.")
    boolean data;

    @Override
    void execute(Terminal terminal) {
        DeltaLog log = wholeLog(table);
        LogVerification verification = data ? LogVerification.includingData(log) : LogVerification.of(log);
        List<LogProblem> problems = verification.getProblems();
        if (!verification.isSound()) {
            foundFault();
        }
        String unchecked = "Data files were not checked"
                + (data ? ", because the damage leaves open which are live." : ": add --data for that.");
        if (json) {
            problems.forEach(problem -> JsonPrinter.print(terminal, ProblemLineJson.toJson(Problems.json(problem))));
            if (verification.getDataFileCount().isEmpty()) {
                terminal.error(unchecked);
            }
            return;
        }
        Problems.print(problems, terminal);
        terminal.line(
                (problems.isEmpty() ? "No problems" : Text.count(problems.size(), "problem")) + " in "
                        + verification
                                .getDataFileCount()
                                .map(count -> Text.count(count, "data file") + ", ")
                                .orElse("")
                        + Text.count(verification.getCommitCount(), "commit") + ", "
                        + Text.count(verification.getCheckpointCount(), "checkpoint") + ", "
                        + Text.count(verification.getChecksumCount(), "checksum") + " and "
                        + Text.count(verification.getCompactionCount(), "compaction") + ".",
                problems.isEmpty() ? Style.GREEN : Style.RED);
        if (verification.getDataFileCount().isEmpty()) {
            terminal.line(unchecked);
        }
    }
}
