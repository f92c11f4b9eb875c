package dev.deltalog.cli;

import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.Scan;
import java.util.List;

/** Prints the warnings of commits, checkpoints and compactions. The library logs the same, but its log is off here. */
final class Warnings {
    private Warnings() {}

    static void unknownCalls(Scan scan, Terminal terminal) {
        scan.unknownCalls()
                .forEach(call -> terminal.error("warning: " + call
                        + " is not evaluated, so it rules out no file. Check the function's name and arguments"));
    }

    static void print(List<String> warnings, Terminal terminal) {
        warnings.forEach(warning -> terminal.error("warning: " + warning));
    }

    static void print(CommitResult result, Terminal terminal) {
        print(result.getWarnings(), terminal);
        result.getCheckpoint().ifPresent(checkpoint -> dropped("checkpoint", checkpoint.getDroppedNames(), terminal));
        result.getLogCleanup()
                .ifPresent(cleanup ->
                        terminal.error("note: the clean-up after version " + result.getVersion() + " " + cleanup));
        result.getManifestFailure()
                .ifPresent(failure -> terminal.error("warning: version " + result.getVersion()
                        + " is committed, but its symlink manifests are stale until the next commit or deltalog repair: "
                        + failure));
        result.getCheckpointFailure()
                .ifPresent(failure -> terminal.error("warning: version " + result.getVersion()
                        + " is committed, but its checkpoint failed: " + failure));
    }

    static void dropped(String file, List<String> names, Terminal terminal) {
        if (!names.isEmpty()) {
            terminal.error("warning: the " + file + " leaves out what the model does not know: "
                    + Summaries.brief(String.join(", ", names)) + ". See deltalog drift");
        }
    }
}
