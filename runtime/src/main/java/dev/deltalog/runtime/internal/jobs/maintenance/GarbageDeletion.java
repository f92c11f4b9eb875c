package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.maintenance.PackedFiles.Sized;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Texts;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.maintenance.VacuumResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** The applying of a vacuum's plan. It deletes in rounds, and reads the newest commits before each. */
final class GarbageDeletion {
    private static final int MAX_FAILURES = 1_000;

    private final VacuumOptions options;
    private final RetentionWindow window;
    private final JobRun run;
    private final FileTree tree;
    private final Runnable keepLeaseAlive;
    private final NeededFiles needed;
    private final MarkedClones clones;
    private final FileTally deleted = new FileTally();
    private final SortedMap<String, String> failures = new TreeMap<>();
    private TableState newest;
    private long deletedDirectories;

    /** The caller holds the lease already, so what is read here cannot come back into use through a restore. */
    GarbageDeletion(RetentionWindow planned, VacuumOptions options, JobRun run, Runnable keepLeaseAlive) {
        this.keepLeaseAlive = keepLeaseAlive;
        this.options = options;
        this.window = RetentionWindow.of(planned.table(), options, planned.cutOff());
        checkSameTable(planned.state(), window.state());
        this.run = run;
        this.tree = GarbageSearch.treeOf(window.table());
        this.needed = NeededFiles.of(window, options, step("reading the log"));
        this.clones = MarkedClones.spare(window, needed);
        this.newest = window.state();
    }

    static void checkSameTable(TableState earlier, TableState later) {
        earlier.identity()
                .checkLeadsTo(
                        later, message -> new MetadataChangedException(message + ". Make a new plan", later.version()));
    }

    VacuumResult apply(DeltaLog log, Garbage planned, long lastExpired) {
        GarbageSearch search = new GarbageSearch(window, needed, step("checking the plan"));
        Garbage garbage = options.isLite() ? search.lookUp(planned.files()) : search.listAgain(planned);
        VacuumCommits commits = new VacuumCommits(log, options, window.state());
        Consumer<Boolean> end = completed ->
                commits.end(completed, deleted.summary().getCount() + deletedDirectories, planned.directoriesSeen());
        commits.start(garbage);
        try {
            delete(garbage);
        } catch (RuntimeException e) {
            failureOf(() -> end.accept(false)).ifPresent(e::addSuppressed);
            throw e;
        }
        List<String> warnings = new ArrayList<>();
        failureOf(clones::updateMarkers)
                .ifPresent(e -> warnings.add("A clone that is gone will count for longer. " + e.getMessage()));
        long mark = Math.min(lastExpired, window.lastExpired());
        if (mark >= 0) {
            failureOf(() -> VacuumMark.write(window.table(), mark))
                    .ifPresent(e -> warnings.add("The next lite vacuum will not know of this one. " + e.getMessage()));
        }
        failureOf(() -> end.accept(true))
                .ifPresent(e ->
                        warnings.add("The files are deleted, but the history may lack VACUUM END. " + e.getMessage()));
        return VacuumResult.builder()
                .deletedFiles(deleted.summary())
                .deletedDirectories(deletedDirectories)
                .warnings(warnings)
                .build();
    }

    private LongConsumer step(String name) {
        return run.step(name, Optional.empty()).andThen(done -> keepLeaseAlive.run());
    }

    private void delete(Garbage garbage) {
        LongConsumer progress =
                run.step("deleting", Optional.of(garbage.summary().getCount()));
        garbage.files().forEachBlock(block -> {
            // So many failures mean that the store is down or refuses us.
            if (failures.size() < MAX_FAILURES) {
                deleteRound(block);
                progress.accept(block.size());
            }
        });
        if (!failures.isEmpty()) {
            String first = failures.firstKey();
            throw IoFailures.cannot(
                    "delete " + Texts.quote(first)
                            + (failures.size() > 1 ? " and " + (failures.size() - 1) + " more" : "") + " in "
                            + tree.root() + ", though " + deleted.summary().getCount() + " others went",
                    new IOException(failures.get(first)));
        }
        deletedDirectories = tree.deleteEmptyDirectories(garbage.emptyDirectories());
    }

    private void deleteRound(List<Sized> block) {
        catchUp();
        List<Sized> files = block.stream()
                .filter(file -> !needed.has(file.path()) && !needed.mayHave(file.path()))
                .toList();
        failures.putAll(tree.delete(files.stream().map(Sized::path).toList(), keepLeaseAlive));
        for (Sized file : files) {
            if (!failures.containsKey(file.path())) {
                deleted.add(file.path(), file.size());
                run.count(1, file.size());
            }
        }
    }

    /** Keeps whatever the commits since the last look name, and stops if they changed what may be deleted. */
    private void catchUp() {
        TableState earlier = newest;
        LogListing listing = SafetyGate.pass(window.state());
        newest = window.state()
                .advanceTo(listing.latestVersion(), listing, Map.of())
                .fromLogAlone();
        checkSameTable(earlier, newest);
        if (RetentionWindow.checkedRetention(newest, options).compareTo(window.retention()) > 0
                || !HiddenNames.of(newest).equals(HiddenNames.of(window.state()))) {
            throw new MetadataChangedException(
                    "Stopped the vacuum of " + tree.root()
                            + ": its retention or layout changed meanwhile. Make a new plan",
                    newest.version());
        }
        if (newest.version() > earlier.version()) {

            Cursors.forEach(
                    RetentionWindow.fileActions(window.table(), listing, earlier.version() + 1, newest.version()),
                    needed::keep);
        }
    }

    private static Optional<RuntimeException> failureOf(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(e);
        }
    }
}
