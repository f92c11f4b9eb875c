package dev.deltalog.runtime.internal.jobs;

import static dev.deltalog.runtime.LogProblemKind.MISSING_DATA_FILE;
import static dev.deltalog.runtime.LogProblemKind.MISSING_VECTOR_FILE;
import static dev.deltalog.runtime.LogProblemKind.WRONG_FILE_SIZE;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.dv.VectorStore;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.report.JobRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Looks for the data files and the deletion vector files of some adds. A store that fails is an error, never an absent file. */
public final class FileSearch {
    private static final int FILES_PER_ROUND = 8192;

    /** One request lists this many files. */
    private static final int FILES_WORTH_A_LISTING = 1000;

    private static final long ABSENT = -1;

    private final TableContext table;
    private final Consumer<FileFault> faults;

    // The sizes of files, by path.
    private final FingerprintTable listed = new FingerprintTable(1);
    private final FingerprintTable vectorFiles = new FingerprintTable(1);

    // The directories in which a file was not found, and the files that they list.
    private final Set<Path> confirmedDirectories = new HashSet<>();
    private final FingerprintTable besideAbsent = new FingerprintTable();

    private FileSearch(TableContext table, Consumer<FileFault> faults) {
        this.table = table;
        this.faults = faults;
    }

    /**
     * Gives each fault to the consumer, on the calling thread, and returns the number of adds.
     *
     * @param adds may be asked twice
     */
    public static long among(
            Supplier<Stream<AddFile>> adds, TableContext table, JobRun run, Consumer<FileFault> faults) {
        FileSearch search = new FileSearch(table, faults);
        Optional<Long> total = table.storage().isRemote() ? Optional.of(search.list(adds, run)) : Optional.empty();
        LongConsumer progress = run.step("looking for the files", total);
        List<AddFile> round = new ArrayList<>();
        long count = 0;
        try (Stream<AddFile> files = adds.get()) {
            for (Iterator<AddFile> each = files.iterator(); each.hasNext(); count++) {
                round.add(each.next());
                if (round.size() == FILES_PER_ROUND || !each.hasNext()) {
                    search.lookFor(round);
                    progress.accept(round.size());
                    round.clear();
                }
            }
        }
        return count;
    }

    /** Lists the directories of the data files, if those are many. Returns their number. */
    private long list(Supplier<Stream<AddFile>> adds, JobRun run) {
        FingerprintTable wanted = new FingerprintTable();
        long count = 0;
        try (Stream<AddFile> files = adds.get()) {
            for (Iterator<AddFile> each = files.iterator(); each.hasNext(); count++) {
                AddFile add = each.next();
                String path = LogPaths.isAbsolute(add.getPath()) ? "" : pathOf(add);
                while (!path.isEmpty() && wanted.add(Fingerprint.of(path))) {
                    path = TreeEntry.parentOf(path);
                }
            }
        }
        if (wanted.size() >= FILES_WORTH_A_LISTING) {
            LongConsumer progress = run.step("listing the table", Optional.empty());
            new FileTree(table.storage(), table.workers(), table.root())
                    .walk(directory -> wanted.contains(Fingerprint.of(directory.path())), entry -> {
                        Fingerprint path = Fingerprint.of(entry.path());
                        if (entry.kind() == TreeEntry.Kind.FILE && wanted.contains(path)) {
                            listed.add(path, entry.size());
                        }
                        progress.accept(1);
                    });
        }
        return count;
    }

    private String pathOf(AddFile add) {
        return table.fileKeys().canonical(add.getPath());
    }

    private void lookFor(List<AddFile> adds) {
        List<FileFault> found = inParallel(adds, this::dataFault).stream()
                .flatMap(Optional::stream)
                .toList();
        confirmAbsent(found.stream()
                .filter(FileFault::lostData)
                .map(fault -> table.locate(fault.add().getPath()))
                .toList());
        found.forEach(faults);
        // One file holds many vectors.
        List<Path> unseen = adds.stream()
                .flatMap(add -> vectorFileOf(add).stream())
                .filter(file -> !vectorFiles.contains(Fingerprint.of(file.toString())))
                .distinct()
                .toList();
        inParallel(unseen, file -> Map.entry(file, sizeOf(file)))
                .forEach(size -> vectorFiles.add(Fingerprint.of(size.getKey().toString()), size.getValue()));
        adds.forEach(
                add -> vectorFileOf(add).flatMap(file -> vectorFault(add, file)).ifPresent(faults));
    }

    /** One "not found" is only a claim, and a repair gives up a file's rows on it. So the file's directory must not list it either. */
    private void confirmAbsent(List<Path> files) {
        List<Path> directories = files.stream()
                .map(Path::getParent)
                .filter(confirmedDirectories::add)
                .toList();
        inParallel(directories, directory -> table.storageOf(directory).list(directory, "")).stream()
                .flatMap(List::stream)
                .forEach(file -> besideAbsent.add(Fingerprint.of(file.path().toString())));
        for (Path file : files) {
            if (besideAbsent.contains(Fingerprint.of(file.toString()))) {
                throw IoFailures.cannot(
                        "look for " + file, new IOException("the store does not find it, but lists it. Try again"));
            }
        }
    }

    private Optional<FileFault> dataFault(AddFile add) {
        String path = add.getPath();
        // What a listing lacks is asked for by name, since it may lie elsewhere or behind a link.
        Optional<long[]> known = listed.isEmpty() ? Optional.empty() : listed.get(Fingerprint.of(pathOf(add)));
        long size = known.isPresent() ? known.get()[0] : sizeOf(table.locate(path));
        if (size == ABSENT) {
            FileFault lost = FileFault.lost(add);
            return Optional.of(foundInstead(path)
                    .map(instead -> new FileFault(add, MISSING_DATA_FILE, path, lost.message() + instead, false))
                    .orElse(lost));
        }
        return size == add.getSize()
                ? Optional.empty()
                : Optional.of(new FileFault(
                        add,
                        WRONG_FILE_SIZE,
                        path,
                        path + " has " + size + " bytes, but the log records " + add.getSize(),
                        false));
    }

    private Optional<String> foundInstead(String logged) {
        Path location = table.locate(logged);
        if (table.storageOf(location).exists(location)) {
            return Optional.of(", and something that is no file is in its place");
        }
        return logged.contains("%") && sizeOf(table.locate(logged.replace("%", "%25"))) != ABSENT
                ? Optional.of(", but a file has that very name. Its writer did not escape the % in the log")
                : Optional.empty();
    }

    private Optional<FileFault> vectorFault(AddFile add, Path location) {
        long size = vectorFiles.get(Fingerprint.of(location.toString())).orElseThrow()[0];
        long needed = VectorStore.endOf(add.getDeletionVector().orElseThrow());
        if (size >= needed) {
            return Optional.empty();
        }
        String file = LogPaths.encode(table.root(), location);
        String subject = file + ", with the deletion vector of " + add.getPath() + ", ";
        return Optional.of(
                size == ABSENT
                        ? new FileFault(add, MISSING_VECTOR_FILE, file, subject + "is missing", true)
                        : new FileFault(
                                add,
                                WRONG_FILE_SIZE,
                                file,
                                subject + "has " + size + " bytes, but needs " + needed,
                                false));
    }

    private Optional<Path> vectorFileOf(AddFile add) {
        return add.getDeletionVector()
                .flatMap(vector -> Descriptors.location(table.root(), vector))
                .map(table::qualify);
    }

    private long sizeOf(Path file) {
        return table.storageOf(file).stat(file).map(StoredFile::size).orElse(ABSENT);
    }

    /** A task for each file would cost more than the look does on local disk. */
    private <A, B> List<B> inParallel(List<A> items, Function<A, B> work) {
        int shares = Math.min(items.size(), table.workers().threads());
        List<List<A>> parts = IntStream.range(0, shares)
                .mapToObj(i -> items.subList(i * items.size() / shares, (i + 1) * items.size() / shares))
                .toList();
        return table.workers().map(parts, part -> part.stream().map(work).toList()).stream()
                .flatMap(List::stream)
                .toList();
    }
}
