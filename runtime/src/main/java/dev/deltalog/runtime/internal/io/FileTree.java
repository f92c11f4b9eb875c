package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.TreeEntry.Kind;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * Everything below a directory, listed and deleted in parallel. Paths are from the root, as in {@link TreeEntry}.
 *
 * @param root qualified
 */
public record FileTree(Storage storage, Workers workers, Path root) {

    /**
     * Shows every entry to the visitor, in no order but that a directory comes before what it holds. No link is followed, and no
     * file is kept in memory. The functions are called from several threads, but from one at a time. Any failure ends the walk.
     *
     * <p>On S3, a directory of the root is listed with all below it at once, so an empty directory further down is not seen.
     *
     * @param enter whether to look into a directory, which the visitor has seen in any case
     */
    public void walk(Predicate<TreeEntry> enter, Consumer<TreeEntry> visitor) {
        Object turn = new Object();
        Predicate<TreeEntry> visit = entry -> {
            synchronized (turn) {
                visitor.accept(entry);
                return entry.kind() == Kind.DIRECTORY && enter.test(entry);
            }
        };
        for (List<String> level = List.of(""); !level.isEmpty(); ) {
            level = workers.map(level, directory -> list(directory, visit)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
    }

    /** Shows what lies directly in a directory. */
    public void listOnly(String directory, Consumer<TreeEntry> visitor) {
        var unused = read("list", directory, tree -> {
            tree.list(directory, visitor);
            return directory;
        });
    }

    /** Gives the directories that are still to be listed. */
    private List<String> list(String directory, Predicate<TreeEntry> visit) {
        return read("list", directory, tree -> {
            List<String> entered = new ArrayList<>();
            // The root is listed alone. That leaves out the log, and gives the threads their shares.
            if (tree.listsDeep() && !directory.isEmpty()) {
                Map<String, Boolean> implied = new HashMap<>(Map.of(directory, true));
                tree.listDeep(directory, file -> {
                    if (isEntered(file.parent(), implied, visit)) {
                        var unused = visit.test(file);
                    }
                });
            } else {
                tree.list(directory, entry -> {
                    if (visit.test(entry)) {
                        entered.add(entry.path());
                    }
                });
            }
            return entered;
        });
    }

    /** Visits the directories that a file's path implies, each once. */
    private static boolean isEntered(String directory, Map<String, Boolean> known, Predicate<TreeEntry> visit) {
        Boolean entered = known.get(directory);
        if (entered == null) {
            entered = !directory.isEmpty()
                    && isEntered(TreeEntry.parentOf(directory), known, visit)
                    && visit.test(TreeEntry.of(directory, Kind.DIRECTORY));
            known.put(directory, entered);
        }
        return entered;
    }

    /** What is at the path. A link at its end is not followed, but one on the way there is. */
    public Optional<TreeEntry> entry(String path) {
        return read("look for", path, tree -> tree.entry(path));
    }

    /** Whether the store can hold symbolic links. */
    public boolean hasLinks() {
        return read("look at", "", TreeAccess::hasLinks);
    }

    /** The path that a link, or a path through links, finally leads to, if that exists and lies in the tree. */
    public Optional<String> target(String link) {
        return read("read the link", link, tree -> tree.target(link));
    }

    /**
     * Deletes files, many in one request where the store can. One that is already gone is no failure, and a failure does not stop
     * the others.
     *
     * @param beforeEachRequest stops the work by throwing
     * @return the reason for each file that may still be there
     */
    public NavigableMap<String, String> delete(List<String> files, Runnable beforeEachRequest) {
        int pageSize = read("delete in", "", TreeAccess::deletesAtOnce);
        List<List<String>> pages = new ArrayList<>();
        for (int start = 0; start < files.size(); start += pageSize) {
            pages.add(files.subList(start, Math.min(files.size(), start + pageSize)));
        }
        NavigableMap<String, String> failures = new TreeMap<>();
        workers.map(pages, page -> {
                    beforeEachRequest.run();
                    return deletePage(page);
                })
                .forEach(failures::putAll);
        return failures;
    }

    private Map<String, String> deletePage(List<String> files) {
        try {
            return storage.store().onTree(root, true, tree -> tree.delete(files));
        } catch (IOException e) {
            Map<String, String> failures = new HashMap<>();
            files.forEach(file -> failures.put(file, e.toString()));
            return failures;
        }
    }

    /** Deletes those of the directories that are empty, and counts them. */
    public int deleteEmptyDirectories(List<String> directories) {
        return Collections.frequency(workers.map(directories, this::deleteIfEmpty), true);
    }

    private boolean deleteIfEmpty(String directory) {
        try {
            return storage.store().onTree(root, true, tree -> tree.deleteEmptyDirectory(directory));
        } catch (IOException e) {
            // Each store has its own way to say that a directory is not empty.
            Log.of(FileTree.class).debug("Left the directory {} in {}", directory, root, e);
            return false;
        }
    }

    private <T> T read(String verb, String path, TreeAccess.Call<T> call) {
        try {
            return storage.store().onTree(root, false, call);
        } catch (IOException e) {
            throw IoFailures.cannot(verb + " " + TreeEntry.locate(root, path), e);
        }
    }
}
