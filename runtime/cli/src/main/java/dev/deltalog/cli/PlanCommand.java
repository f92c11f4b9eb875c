package dev.deltalog.cli;

import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.Plan;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/**
 * A command that shows a {@link Plan}, and applies it only if asked. It applies before it prints anything, so that a closed
 * output pipe cannot interrupt the job.
 */
abstract class PlanCommand extends StoreCommand {
    @Option(names = "--apply", order = 40, description = "Carry it out. Without this, nothing changes.")
    boolean apply;

    final <R> Optional<R> applyIfAsked(Plan<R> plan) {
        return apply ? Optional.of(plan.apply()) : Optional.empty();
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
}
