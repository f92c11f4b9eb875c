package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.TreeEntry.Kind;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.txn.EnclosingTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.hadoop.fs.Path;

/** Finds the data files of a directory that is not a table yet. */
final class ParquetDirectory {
    private ParquetDirectory() {}

    /** The files in the order of their paths. */
    static List<TreeEntry> list(TableContext table, JobRun run) {
        LongConsumer progress = run.step("listing the directory", Optional.empty());
        List<TreeEntry> seen = new ArrayList<>();
        new FileTree(table.storage(), table.workers(), table.root()).walk(entry -> !isHidden(entry), entry -> {
            if (entry.kind() != Kind.DIRECTORY || isHidden(entry)) {
                seen.add(entry);
                progress.accept(1);
            }
        });
        seen.sort(Comparator.comparing(TreeEntry::path));
        List<TreeEntry> files = new ArrayList<>();
        for (TreeEntry entry : seen) {
            if (EnclosingTables.LOGS.contains(entry.name()) && !entry.path().equals("_delta_log")) {
                throw new DeltaLogException(TreeEntry.locate(table.root(), entry.path())
                        + " is the log of another table, whose deleted rows would come back");
            }
            if (!isHidden(entry)) {
                files.add(entry.kind() == Kind.FILE ? entry : followed(entry, table));
            }
        }
        return seen.stream().anyMatch(entry -> entry.path().equals(SinkLog.DIRECTORY))
                ? SinkLog.committed(files, table)
                : files;
    }

    /** Whether a listed file is empty, or stands for a directory on an object store. */
    static boolean isPlaceholder(TreeEntry file) {
        return file.size() == 0 || file.name().endsWith("_$folder$");
    }

    private static boolean isHidden(TreeEntry entry) {
        String name = entry.name();
        return (name.startsWith("_") || name.startsWith("."))
                && !(entry.kind() == Kind.DIRECTORY && name.contains("="));
    }

    private static TreeEntry followed(TreeEntry entry, TableContext table) {
        Path location = TreeEntry.locate(table.root(), entry.path());
        return table.storage()
                .stat(location)
                .map(file -> new TreeEntry(entry.path(), Kind.FILE, file.size(), file.modificationTime()))
                .orElseThrow(() -> new DeltaLogException(location + " is neither a plain file nor a link to one"));
    }
}
