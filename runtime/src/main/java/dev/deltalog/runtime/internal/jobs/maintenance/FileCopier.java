package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Log;
import dev.deltalog.runtime.internal.txn.EnclosingTables;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Copies the files of a deep clone, in rounds and in parallel. A store shows a new file whole or not at all. */
final class FileCopier {
    private static final int FILES_PER_ROUND = 4096;
    private static final int BUFFER_BYTES = 1 << 16;

    private record Copy(Path from, CopiedFile to, boolean isOwn) {}

    private final TableState source;
    private final TableContext target;
    private final CopyMarkers markers;
    private final Runnable keepAlive;

    FileCopier(TableState source, TableContext target, CopyMarkers markers, Runnable keepAlive) {
        this.source = source;
        this.target = target;
        this.markers = markers;
        this.keepAlive = keepAlive;
    }

    /** Makes sure that the target has the files of these adds of the source. */
    void copy(Stream<AddFile> adds, CopyNames names, JobRun run) {
        LongConsumer progress = run.step("copying", Optional.empty());
        LoggedLocations locations = new LoggedLocations(source.table());
        // One file holds many vectors.
        FingerprintTable seen = new FingerprintTable();
        List<Copy> round = new ArrayList<>();
        adds.forEach(add -> {
            List<String> from = locations.namedBy(add);
            List<CopiedFile> to = CopiedFile.of(names.inCopy(add), target);
            for (int i = 0; i < to.size(); i++) {
                if (seen.add(Fingerprint.of(to.get(i).path()))) {
                    round.add(new Copy(source.table().locate(from.get(i)), to.get(i), markers.owns(to.get(i))));
                }
            }
            if (round.size() >= FILES_PER_ROUND) {
                copyRound(round, progress);
                round.clear();
            }
        });
        copyRound(round, progress);
    }

    private void copyRound(List<Copy> round, LongConsumer progress) {
        // A store may hold a spool in memory for each file that is on its way.
        long affordable = target.budget().bytes(HeapShare.UPLOADS)
                / Math.max(1, target.budget().bytes(HeapShare.SPOOL));
        int threads =
                Math.max(source.table().workers().threads(), target.workers().threads());
        Workers workers = new Workers(
                (int) Math.max(1, Math.min(threads, affordable)),
                target.workers().executor(),
                target.workers().context());
        List<Optional<StoredFile>> found =
                workers.map(round, copy -> target.storage().stat(placeOf(copy)));
        List<Integer> all = IntStream.range(0, round.size()).boxed().toList();
        markers.claim(all.stream()
                .filter(i -> found.get(i).isEmpty())
                .map(i -> round.get(i).to())
                .toList());
        workers.map(all, i -> {
            keepAlive.run();
            copyFile(round.get(i), found.get(i));
            progress.accept(1);
            return i;
        });
    }

    private void copyFile(Copy copy, Optional<StoredFile> found) {
        Storage storage = source.table().storageOf(copy.from());
        StoredFile from = storage.stat(copy.from())
                .orElseThrow(
                        () -> ClonedDefinition.refusal(source, target, copy.from() + " is gone, perhaps by a VACUUM"));
        Path place = placeOf(copy);
        Store.Content content = out -> {
            try (InputStream in = storage.open(from)) {
                for (byte[] block = next(in, from); block.length > 0; block = next(in, from)) {
                    out.write(block);
                }
            }
        };
        if (found.isPresent() && copy.isOwn()) {
            if (found.get().size() != from.size()) {
                target.storage().overwrite(place, content);
            }
        } else if (found.isPresent() || !target.storage().putIfAbsent(place, content)) {
            // It may be from another run, or from a version that the copy had earlier.
            if (!isSame(storage, from, found.orElseGet(() -> target.storage().statWritten(place)))) {
                throw ClonedDefinition.refusal(
                        source,
                        target,
                        place + " is there already, and differs from " + from + ". Choose another target");
            }
        }
    }

    private boolean isSame(Storage storage, StoredFile from, StoredFile there) {
        try (InputStream original = storage.open(from);
                InputStream other = target.storage().open(there)) {
            byte[] block;
            do {
                block = next(original, from);
                if (!Arrays.equals(block, next(other, there))) {
                    return false;
                }
            } while (block.length > 0);
            return true;
        } catch (IOException e) {
            throw IoFailures.reading(there, e);
        }
    }

    /** A failure to read must not pass for one to write. */
    private static byte[] next(InputStream in, StoredFile file) {
        try {
            return in.readNBytes(BUFFER_BYTES);
        } catch (IOException e) {
            throw IoFailures.cannot("read " + file, e);
        }
    }

    private Path placeOf(Copy copy) {
        return TreeEntry.locate(target.root(), copy.to().path());
    }

    /** Deletes what killed runs left of the files that they were writing. Those names are hidden, so no vacuum would. */
    void deleteTemporaries() {
        FileTree tree = new FileTree(target.storage(), target.workers(), target.root());
        List<String> temporaries = new ArrayList<>();
        tree.walk(
                directory -> !EnclosingTables.isHidden(directory.name(), true),
                entry -> entry.temporaryOf().filter(markers::owns).ifPresent(unused -> temporaries.add(entry.path())));
        tree.delete(temporaries, () -> {})
                .forEach((path, reason) -> Log.of(FileCopier.class).warn("Could not delete {}: {}", path, reason));
    }
}
