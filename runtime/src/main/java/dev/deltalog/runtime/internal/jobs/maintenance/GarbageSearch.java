package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.TreeEntry.Kind;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.jobs.maintenance.PackedFiles.Sized;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.TableRoots;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One look at a table's directory, which decides what in it is garbage. A plan takes one, and applying it takes another. */
final class GarbageSearch {
    private static final int MAX_DOUBTS = 10;

    private final FileTree tree;
    private final long cutOff;
    private final HiddenNames hidden;
    private final NeededFiles needed;
    private final LongConsumer progress;

    private final MemoryBudget budget;
    private final PackedFiles unneeded;
    private final Set<String> emptyDirectories = new HashSet<>();
    private final List<String> links = new ArrayList<>();
    private final FileTally spared = new FileTally();
    private final Lazy<FingerprintTable> removedHiddenFiles;
    private long directoriesSeen;

    /** The reason to spare what is at or below each of these paths. */
    private final Map<String, String> doubtful = new HashMap<>();

    GarbageSearch(RetentionWindow window, NeededFiles needed, LongConsumer progress) {
        this.tree = treeOf(window.table());
        this.cutOff = window.cutOff();
        this.hidden = HiddenNames.of(window.state());
        this.needed = needed;
        this.budget = window.table().budget();
        this.unneeded = new PackedFiles(budget);
        this.progress = progress;
        this.removedHiddenFiles = new Lazy<>(() -> removedHiddenFiles(window, HiddenNames.of(window.state())));
    }

    /** Checkpoints drop expired tombstones, so the surviving commits count too. */
    private static FingerprintTable removedHiddenFiles(RetentionWindow window, HiddenNames hidden) {
        LoggedLocations locations = new LoggedLocations(window.table());
        FingerprintTable files = new FingerprintTable();
        Consumer<FileAction> note = action -> locations.namedBy(action).stream()
                .flatMap(logged -> locations.fromRoot(logged).stream())
                .filter(path -> !(action instanceof AddFile) && hidden.hidesAnyPartOf(path))
                .forEach(path -> files.add(Fingerprint.of(path)));
        long first = window.state().version() + 1;
        while (window.listing().commits().containsKey(first - 1)) {
            first--;
        }
        Cursors.forEach(
                RetentionWindow.fileActions(
                        window.table(), window.listing(), first, window.state().version()),
                note);
        Cursors.forEach(window.state().tombstonesSince(0), note::accept);
        return files;
    }

    static FileTree treeOf(TableContext table) {
        return new FileTree(table.storage(), table.workers(), table.root());
    }

    /** Lists the whole table. */
    Garbage listAll() {
        tree.walk(directory -> !hidden.skips(directory.name()), this::see);
        return conclude();
    }

    /** Lists only the directories that lead to what an earlier survey found, and finds nothing else. */
    Garbage listAgain(Garbage earlier) {
        FingerprintTable files = new FingerprintTable();
        Set<String> directories = new HashSet<>();
        earlier.files().stream().map(Sized::path).forEach(path -> {
            files.add(Fingerprint.of(path));
            addWithParents(TreeEntry.parentOf(path), directories);
        });
        earlier.emptyDirectories().forEach(path -> addWithParents(path, directories));
        if (!directories.isEmpty()) {
            tree.walk(
                    directory -> !hidden.skips(directory.name()) && directories.contains(directory.path()),
                    entry -> see(entry, path -> files.contains(Fingerprint.of(path))));
        }
        emptyDirectories.retainAll(Set.copyOf(earlier.emptyDirectories()));
        return conclude();
    }

    private static void addWithParents(String directory, Set<String> directories) {
        if (directories.add(directory)) {
            addWithParents(TreeEntry.parentOf(directory), directories);
        }
    }

    /** Lists nothing, and asks for each of these files and for the directories above it. */
    Garbage lookUp(PackedFiles candidates) {
        Map<String, Boolean> isDirectory = new HashMap<>(Map.of("", true));
        candidates.forEachBlock(block -> {
            List<String> paths = block.stream()
                    .map(Sized::path)
                    .filter(path -> !hidden.skipsAnyPartOf(path) && !needed.has(path))
                    .toList();
            lookUpDirectories(paths, isDirectory);
            lookUp(paths, isDirectory).forEach(this::see);
        });
        emptyDirectories.clear();
        return conclude();
    }

    /** From the top down, so that nothing is asked for through a link. */
    private void lookUpDirectories(List<String> paths, Map<String, Boolean> isDirectory) {
        List<String> parents = paths.stream()
                .map(TreeEntry::parentOf)
                .distinct()
                .filter(parent -> !isDirectory.containsKey(parent))
                .collect(Collectors.toCollection(ArrayList::new));
        if (parents.isEmpty()) {
            return;
        }
        lookUpDirectories(parents, isDirectory);
        parents.removeIf(isDirectory::containsKey);
        parents.forEach(parent -> isDirectory.put(parent, false));
        for (TreeEntry entry : lookUp(parents, isDirectory)) {
            isDirectory.put(entry.path(), entry.kind() == Kind.DIRECTORY);
            if (entry.kind() != Kind.FILE) {
                see(entry);
            }
        }
        List<String> logs = parents.stream()
                .map(parent -> TreeEntry.join(parent, TableRoots.LOG_DIRECTORY))
                .toList();
        lookUp(logs, isDirectory).forEach(this::see);
    }

    private List<TreeEntry> lookUp(List<String> paths, Map<String, Boolean> isDirectory) {
        List<String> reachable = paths.stream()
                .filter(path -> isDirectory.getOrDefault(TreeEntry.parentOf(path), false))
                .toList();
        return tree.workers().map(reachable, tree::entry).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private void see(TreeEntry entry) {
        see(entry, path -> true);
    }

    private void see(TreeEntry entry, Predicate<String> wanted) {
        String path = entry.path();
        String name = entry.name();
        String parent = entry.parent();
        emptyDirectories.remove(parent);
        if (name.equalsIgnoreCase(TableRoots.LOG_DIRECTORY) && !parent.isEmpty()) {
            doubtful.put(parent, Texts.quote(parent) + " holds another table, so its files stay");
        }
        if (entry.kind() == Kind.LINK) {
            links.add(path);
        }
        if (hidden.skips(name) && !(entry.kind() == Kind.FILE && isLeftByUpload(path))) {
            return;
        }

        if (entry.kind() == Kind.DIRECTORY) {
            directoriesSeen++;
            emptyDirectories.add(path);
            return;
        }
        progress.accept(1);
        if (entry.kind() == Kind.FILE && entry.modificationTime() <= 0) {
            doubtful.put(path, Texts.quote(path) + " stays, as the store does not say how old it is");
        } else if (entry.kind() != Kind.FILE) {
            doubtful.put(
                    path,
                    Texts.quote(path) + " stays, as it is "
                            + (entry.kind() == Kind.LINK
                                    ? "a link"
                                    : "no plain file, or has a name that this locale cannot spell"));
        }
        if (entry.modificationTime() < cutOff
                && wanted.test(path)
                && !needed.has(path)
                && !needed.mayHaveWrittenAt(entry.modificationTime())) {
            unneeded.add(path, entry.size());
        }
    }

    /** Whether this is our temporary name for a file that would not be hidden. A write that is killed leaves one. */
    private boolean isLeftByUpload(String path) {
        return TreeEntry.temporaryOf(path)
                .filter(meant -> !hidden.hidesAnyPartOf(meant))
                .isPresent();
    }

    /** Only now is every doubt known, as a directory's files may be listed before its {@code _delta_log}. */
    private Garbage conclude() {
        for (String link : links) {
            tree.target(link)
                    .ifPresent(target -> doubtful.putIfAbsent(
                            target, Texts.quote(target) + " stays, as the link " + Texts.quote(link) + " leads to it"));
        }
        PackedFiles files = new PackedFiles(budget);
        FileTally tally = new FileTally();
        Set<String> reasonsToSpare = new TreeSet<>();
        unneeded.stream().forEach(file -> {
            Optional<String> doubt = doubtAbout(file.path());
            if (doubt.isEmpty()) {
                files.add(file.path(), file.size());
            } else if (reasonsToSpare.size() < MAX_DOUBTS) {
                reasonsToSpare.add(doubt.get());
            }
            (doubt.isEmpty() ? tally : spared).add(file.path(), file.size());
        });
        List<String> directories = emptyDirectories.stream()
                .filter(path -> !needed.has(path) && doubtAbout(path).isEmpty())
                .sorted()
                .toList();
        return new Garbage(
                files, tally.summary(), directories, directoriesSeen, spared.summary(), List.copyOf(reasonsToSpare));
    }

    private Optional<String> doubtAbout(String path) {
        for (String above = path; !doubtful.isEmpty(); above = TreeEntry.parentOf(above)) {
            if (doubtful.containsKey(above)) {
                return Optional.of(doubtful.get(above));
            }
            if (above.isEmpty()) {
                break;
            }
        }
        if (hidden.hidesAnyPartOf(path)
                && !isLeftByUpload(path)
                && !removedHiddenFiles.get().contains(Fingerprint.of(path))) {
            return Optional.of(
                    Texts.quote(path) + " stays, as its path is hidden and the log does not say that it was removed");
        }
        return needed.mayHave(path)
                ? Optional.of(
                        Texts.quote(path) + " stays, as the table needs a file by another path that may lead here")
                : Optional.empty();
    }
}
