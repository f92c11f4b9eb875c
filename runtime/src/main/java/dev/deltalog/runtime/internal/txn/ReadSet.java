package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transaction has seen of its snapshot. Scans may report to it from several threads. */
public final class ReadSet {
    /** Remembering a file only saves a later look-up, so a scan of a huge table need not be held in memory. */
    private static final int MAX_REMEMBERED = 100_000;

    private final List<FileFilter> filters = new ArrayList<>();
    private final List<FileFilter> filtersOfUnseenFiles = new ArrayList<>();
    private final FingerprintTable paths = new FingerprintTable();
    private final FingerprintTable restatedPaths = new FingerprintTable();
    private final Set<String> appIds = new HashSet<>();
    private final ReadSnapshot snapshot;
    private final KnownFiles known;
    private int remembered;
    private boolean wholeTable;

    ReadSet(ReadSnapshot snapshot) {
        this.snapshot = snapshot;
        this.known = new KnownFiles(snapshot.table().fileKeys());
    }

    /** A scan has begun, whose files will come to {@link #sawFile}. */
    public synchronized void scanned(@Nullable FileFilter filter) {
        if (filter == null) {
            wholeTable = true;
        } else {
            filters.add(filter);
        }
    }

    /** A scan went elsewhere, so every file of its partitions counts as read. */
    public synchronized void scannedUnseen(@Nullable FileFilter filter) {
        scanned(filter);
        if (filter != null) {
            filtersOfUnseenFiles.add(filter);
        }
    }

    synchronized void sawPath(AddFile file) {
        if (!wholeTable) {
            paths.add(snapshot.pathPrint(file));
        }
    }

    public synchronized void sawFile(AddFile file) {
        sawPath(file);
        if (remembered < MAX_REMEMBERED) {
            remembered++;
            known.put(file.getPath(), List.of(file));
        }
    }

    /** The commit adds a live file again. Had a concurrent commit removed it meanwhile, that would bring its rows back. */
    synchronized void restated(AddFile live) {
        restatedPaths.add(snapshot.pathPrint(live));
    }

    public synchronized boolean restates(FileAction file) {
        return restatedPaths.contains(snapshot.pathPrint(file));
    }

    synchronized void sawApp(String appId) {
        appIds.add(appId);
    }

    public KnownFiles known() {
        return known;
    }

    synchronized boolean hasScanned() {
        return wholeTable || !filters.isEmpty();
    }

    public synchronized boolean hasApp(String appId) {
        return appIds.contains(appId);
    }

    public synchronized boolean hasPartitionOf(AddFile file) {
        return wholeTable || anyMatch(filters, file.getPartitionValues());
    }

    public synchronized boolean hasFile(FileAction file) {
        return wholeTable
                || paths.contains(snapshot.pathPrint(file))
                || anyMatch(filtersOfUnseenFiles, file.getPartitionValues());
    }

    private static boolean anyMatch(List<FileFilter> filters, @Nullable StringMap partition) {
        return filters.stream().anyMatch(filter -> partition == null || filter.mayMatchPartition(partition));
    }
}
