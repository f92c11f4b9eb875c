package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.reports.Cost;
import dev.deltalog.runtime.reports.OperationReport;
import dev.deltalog.runtime.reports.ScanReport;
import dev.deltalog.runtime.reports.SnapshotReport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What {@code --explain} prints: the reports of a command's snapshot, and of its first scan. */
final class Explanation implements DeltaLogListener {
    private final List<SnapshotReport> snapshots = new ArrayList<>();
    private final List<ScanReport> scans = new ArrayList<>();

    @Override
    public void onSnapshot(SnapshotReport report) {
        snapshots.add(report);
    }

    @Override
    public void onScan(ScanReport report) {
        scans.add(report);
    }

    void print(Terminal terminal, boolean json) {
        SnapshotReport snapshot = snapshots.get(0);
        ScanReport scan = scans.get(0);
        if (json) {
            // It goes to stderr, so that every line of the output is still a file.
            terminal.note("{\"snapshot\":" + snapshot.toJson() + ",\"scan\":" + scan.toJson() + "}");
            return;
        }
        terminal.blankLine();
        try (TextTable rows = new TextTable(terminal, "", "")) {
            rows.row(
                    "Log",
                    snapshot.getCheckpointVersion()
                                    .map(version -> "checkpoint " + version + " and ")
                                    .orElse("") + Text.count(snapshot.getCommitFiles(), "commit file")
                            + ", up to version " + scan.getVersion());
            rows.row("Files seen", Text.number(scan.getFilesSeen()));
            rows.row("Skipped by partition", Text.number(scan.getFilesSkippedByPartition()));
            rows.row("Skipped by statistics", Text.number(scan.getFilesSkippedByStatistics()));
            rows.row("Removed or replaced", Text.number(scan.getFilesSuperseded()));
            rows.row("Returned", Text.number(scan.getFilesReturned()));
            addCost(rows, "Snapshot", snapshot);
            addCost(rows, "Scan", scan);
        }
    }

    private static void addCost(TextTable rows, String title, OperationReport report) {
        Cost cost = report.getCost();
        rows.row(
                title,
                Text.number(TimeUnit.NANOSECONDS.toMillis(cost.getDurationNanos())) + " ms, "
                        + Text.count(cost.storeCalls(), "store call") + ", " + Text.bytes(cost.getBytesRead())
                        + " read");
        report.getDamagedFiles().forEach(file -> rows.row("Passed over", file.getProblem()));
    }
}
