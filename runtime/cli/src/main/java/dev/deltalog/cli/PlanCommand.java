package dev.deltalog.cli;

import dev.deltalog.runtime.Plan;
import picocli.CommandLine.Option;

/**
 * A command that shows a {@link Plan}, and applies it only if asked. It applies before it prints anything, so that a closed
 * output pipe cannot interrupt the job.
 */
abstract class PlanCommand extends ChangingCommand {
    /** Whether the plan is carried out. A dry run overrules {@code --apply}. */
    boolean apply;

    @Option(names = "--apply", order = 40, description = "Carry it out. Without this, nothing changes.")
    private boolean asked;

    @Override
    final void afterParsing() {
        apply = asked && !dryRun;
    }

    @Override
    final boolean applies() {
        return apply;
    }

    /** Tells how to carry out a plan that was only shown. */
    final String howToApply() {
        return "Run again " + missingOptions() + ".";
    }

    final String missingOptions() {
        return asked ? "without --dry-run" : dryRun ? "with --apply instead of --dry-run" : "with --apply";
    }
}
