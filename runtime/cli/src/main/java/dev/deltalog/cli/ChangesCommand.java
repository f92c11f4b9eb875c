package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import java.lang.annotation.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "changes",
        header = "Print what each commit of a range changed, oldest first.",
        description =
                "By default it starts at the oldest commit that is still in the log. --version or --timestamp also sets the end of the range. With --json, each action is a line with its version and timestamp.",
        footer = {
            "  deltalog changes docs/examples/orders --from 2 --to 3",
            "  deltalog changes docs/examples/orders --since 2025-03-04 --json",
            "  deltalog changes /data/orders --follow"
        })
final class ChangesCommand extends RangeCommand {
    @Option(
            names = "--from",
            order = 1,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "The first commit to print. Its own changes are included, unlike with diff.")
    void setFrom(long version) {
        from = version;
    }

    @Option(
            names = "--follow",
            order = 4,
            description =
                    "Keep printing new commits, until interrupted or up to --to. Without a start, print only those.")
    boolean follow;

    @Option(
            names = "--interval",
            order = 5,
            paramLabel = "LENGTH",
            converter = Converters.Length.class,
            description = "How long --follow waits between two looks at the log. By default, 1s.")
    @Nullable
    Duration interval;

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        Target target = openRange();

        if (interval != null && (!follow || interval.isZero())) {
            throw wrongUsage("--interval needs --follow, and a length of at least 1s");
        }
        if (follow && since != null && since.isAfter(Instant.now())) {
            throw wrongUsage("--since " + Text.time(since) + " is in the future");
        }
        DeltaLog log = target.log();
        Optional<Long> first = since == null ? Optional.ofNullable(from) : Optional.of(Since.firstVersion(log, since));
        Optional<Long> last = target.version();
        CommitPrinter printer = new CommitPrinter(log, json, terminal);
        if (follow) {
            follow(log, first, last.orElse(Long.MAX_VALUE), printer, terminal);
        } else if (since == null || last.isEmpty() || first.orElseThrow() <= last.get()) {
            printer.print(ActionSources.commits(log, first, last));
        }
    }

    private void follow(DeltaLog log, Optional<Long> first, long last, CommitPrinter printer, Terminal terminal) {
        Snapshot seen = log.snapshot();
        long next = first.orElse(seen.getVersion() + 1);
        terminal.progress().stop();
        while (true) {
            long end = Math.min(seen.getVersion(), last);
            if (next <= end) {
                printer.print(log.changes(next, end));
                terminal.deliver();
                next = end + 1;
            }
            if (next > last || !pause()) {
                return;
            }
            Snapshot newest = seen.update();
            seen.checkSameTable(newest);
            seen = newest;
        }
    }

    /** Returns false if it was interrupted. */
    private boolean pause() {
        try {
            Thread.sleep(
                    Objects.requireNonNullElse(interval, Duration.ofSeconds(1)).toMillis());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
