package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** The files that a table's retained versions need, in 32 bytes each. Where a path could mean several files, it keeps them all. */
final class NeededFiles {

    private final LoggedLocations locations;
    private final FingerprintTable paths = new FingerprintTable();

    /** A path that seems to lead elsewhere may lead here, through a link, a mount or another name of the store. */
    private final FingerprintTable namesElsewhere = new FingerprintTable();

    /** The files that needed paths lead to through links. */
    private final FingerprintTable linkTargets = new FingerprintTable();

    private final FileTree tree;
    private final boolean hasLinks;
    private final HiddenNames hidden;
    private final boolean isLite;

    private final LongConsumer progress;
    private long allWrittenBy = Long.MIN_VALUE;

    private NeededFiles(TableState state, VacuumOptions options, LongConsumer progress) {
        this.progress = progress;
        this.locations = new LoggedLocations(state.table());
        this.tree = GarbageSearch.treeOf(state.table());
        this.hasLinks = tree.hasLinks();
        this.hidden = HiddenNames.of(state);
        this.isLite = options.isLite();
    }

    static NeededFiles of(RetentionWindow window, VacuumOptions options, LongConsumer progress) {
        NeededFiles needed = new NeededFiles(window.state(), options, progress);
        forEachRetained(window, progress, needed::keep);
        return needed;
    }

    /** Keeps what a clone's retained versions need from outside its own directory. Returns whether there is any such file. */
    boolean keepRetained(RetentionWindow clone) {
        LoggedLocations inClone = new LoggedLocations(clone.table());
        AtomicBoolean any = new AtomicBoolean();
        forEachRetained(
                clone,
                progress,
                action -> inClone.namedBy(action).stream()
                        .filter(logged -> inClone.fromRoot(logged).isEmpty())
                        .forEach(logged -> {
                            any.set(true);
                            keepEveryReading(
                                    LogPaths.isAbsolute(logged)
                                            ? logged
                                            : LogPaths.absolute(clone.table().locate(logged)));
                        }));
        return any.get();
    }

    void keepLive(TableState version) {
        Cursors.forEach(version.adds(new AddQuery(null, false)), this::keep);
    }

    void keepAllWrittenBy(long millis) {
        allWrittenBy = Math.max(allWrittenBy, millis);
    }

    /** Shows the actions whose files the window's versions need, and then passes the gate. */
    static void forEachRetained(RetentionWindow window, LongConsumer progress, Consumer<FileAction> keep) {
        TableState state = window.state();
        Cursors.forEach(state.adds(new AddQuery(null, false)), add -> {
            keep.accept(add);
            progress.accept(1);
        });
        Cursors.forEach(state.tombstonesSince(window.cutOff()), keep::accept);
        // Checkpoints drop tombstones by the retention of their own day, and never hold change data files.
        Cursors.forEach(window.retainedActions(), keep);
        LogListing since = SafetyGate.pass(state);
        Cursors.forEach(
                RetentionWindow.fileActions(state.table(), since, state.version() + 1, since.latestVersion()), keep);
    }

    void keep(FileAction action) {
        locations.namedBy(action).forEach(this::keepEveryReading);
    }

    /** Some writers escape nothing, and some readers cut a path where a URI's would end. */
    private void keepEveryReading(String logged) {
        keep(logged);
        if (logged.indexOf('%') >= 0) {
            keep(logged.replace("%", "%25"));
        }
        if (logged.indexOf('?') >= 0 || logged.indexOf('#') >= 0) {
            keep(logged.split("[?#]", 2)[0]);
        }
    }

    private void keep(String logged) {
        Optional<String> inside = locations.fromRoot(logged);
        if (inside.isEmpty()) {
            String elsewhere = locations.canonical(logged);
            namesElsewhere.add(fingerprint(TreeEntry.nameOf(elsewhere)));
            follow(elsewhere.replaceFirst("^file:/+", "/"));
            return;
        }
        // A full vacuum meets the other links as it lists the table.
        if (isLite || (hasLinks && hidden.hidesAnyPartOf(inside.get()))) {
            follow(inside.get());
        }
        keepWithParents(inside.get());
        // A writer in the C locale stores a question mark for each character that it cannot spell.
        if (inside.get().chars().anyMatch(c -> c > 127)) {
            keepWithParents(inside.get().replaceAll("\\P{ASCII}", "?"));
        }
    }

    private void follow(String path) {
        if (hasLinks) {
            tree.target(path)
                    .filter(target -> !target.equals(path))
                    .ifPresent(target -> linkTargets.add(fingerprint(target)));
        }
    }

    private void keepWithParents(String file) {
        String path = file;
        while (paths.add(fingerprint(path)) && path.contains("/")) {
            path = TreeEntry.parentOf(path);
        }
    }

    /** Whether a needed file is at this path from the root, or below it. */
    boolean has(String path) {
        return paths.contains(fingerprint(path));
    }

    /** Whether a file of this age may belong to a clone whose files are not known. */
    boolean mayHaveWrittenAt(long millis) {
        return millis <= allWrittenBy;
    }

    /** Whether a needed path leads here through a link, or seems to lie outside the table and has the same name. */
    boolean mayHave(String path) {
        return (!linkTargets.isEmpty() && linkTargets.contains(fingerprint(path)))
                || (!namesElsewhere.isEmpty() && namesElsewhere.contains(fingerprint(TreeEntry.nameOf(path))));
    }

    /** Some disks ignore case and the form of accents, and list a name in another spelling than the log's. */
    static Fingerprint fingerprint(String path) {
        return Fingerprint.of(Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT));
    }
}
