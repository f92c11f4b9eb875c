package dev.deltalog.cli;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Transaction;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** A command that changes something. Each one can be tried first with {@code --dry-run}. */
abstract class ChangingCommand extends StoreCommand {
    @Option(names = "--dry-run", order = 41, description = "Make the checks of a real run, and change nothing.")
    boolean dryRun;

    /** Whether this run is to change anything. */
    boolean applies() {
        return !dryRun;
    }

    final <R> Optional<R> applyIfAsked(Plan<R> plan) {
        if (dryRun) {
            plan.dryRun();
        }
        return applies() ? Optional.of(plan.apply()) : Optional.empty();
    }

    /** For a plan that may commit. It prints the warnings of the plan and of the commit, each once. */
    final Optional<CommitResult> commitIfAsked(Plan<Optional<CommitResult>> plan, Terminal terminal) {
        Optional<CommitResult> result = applyIfAsked(plan).flatMap(commit -> commit);
        List<String> ofCommit = result.map(CommitResult::getWarnings).orElse(List.of());
        Warnings.print(
                plan.getWarnings().stream()
                        .filter(warning -> !ofCommit.contains(warning))
                        .toList(),
                terminal);
        result.ifPresent(committed -> Warnings.print(committed, terminal));
        return result;
    }

    /** Starts a new table. A catalog keeps each location that it hands out, so a dry run asks for none. */
    final Transaction create(TableAddress address, Metadata metadata, Terminal terminal) {
        if (!dryRun || !catalog.isGiven()) {
            return address.create(metadata);
        }
        terminal.error("warning: a dry run does not ask the catalog whether it would take the new table");
        File nowhere = new File(System.getProperty("java.io.tmpdir"), "deltalog-dry-run-" + UUID.randomUUID());
        return DeltaLog.forTable(nowhere.toPath()).createTable(metadata);
    }

    /** Commits, or only checks. The warnings are the command's own. */
    final CommitOutput commit(TableAddress address, Transaction transaction, String operation, List<String> warnings) {
        if (dryRun) {
            List<String> all = Stream.concat(warnings.stream(), transaction.dryRun(operation).stream())
                    .toList();
            return new CommitOutput(address, operation, Optional.empty(), all);
        }
        return new CommitOutput(address, operation, Optional.of(transaction.commit(operation)), warnings);
    }
}
