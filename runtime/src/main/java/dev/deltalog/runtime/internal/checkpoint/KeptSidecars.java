package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.SidecarFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogRetention;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Chooses the sidecars of the last checkpoint that a new one names again. They have the layout that it would give them, and every
 * action in them still holds.
 *
 * <p>Small sidecars are merged, which keeps them few. One that a clean-up could delete before the new checkpoint appears is
 * written anew: that is so if there is a later checkpoint, or the commits since its own have expired.
 */
final class KeptSidecars {
    private static final long LONGEST_PUT_MILLIS = Duration.ofMinutes(10).toMillis();

    private final TableContext table;
    private final CheckpointContent content;
    private final long rowsPerSidecar;
    private final Map<BaseFile, Long> addsOfKept = new LinkedHashMap<>();

    /** {@code newRows} is the number of actions since the last checkpoint. */
    KeptSidecars(
            TableContext table,
            CheckpointContent content,
            CheckpointLayout layout,
            List<BaseFile> base,
            long newRows,
            long rowsPerSidecar) {
        this.table = table;
        this.content = content;
        this.rowsPerSidecar = rowsPerSidecar;
        findUnchanged(base.stream()
                .filter(file -> file.asSidecar().isPresent()
                        && layout.isThatOf(file)
                        && !isTiny(file.rowCount(), rowsPerSidecar))
                .toList());
        giveUpSmallOnes(newRows
                + base.stream()
                        .filter(file -> !contains(file))
                        .mapToLong(BaseFile::rowCount)
                        .sum());
        if (!addsOfKept.isEmpty() && !isSafeFromCleanUp()) {
            addsOfKept.clear();
        }
    }

    /** So few rows are cheaper to write again than to read from a file of their own. */
    static boolean isTiny(long rows, long rowsPerSidecar) {
        return rows <= rowsPerSidecar / 200;
    }

    boolean contains(BaseFile file) {
        return addsOfKept.containsKey(file);
    }

    List<SidecarFile> actions() {
        return addsOfKept.keySet().stream()
                .flatMap(file -> file.asSidecar().stream())
                .toList();
    }

    long rows() {
        return addsOfKept.keySet().stream().mapToLong(BaseFile::rowCount).sum();
    }

    long adds() {
        return addsOfKept.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Each sidecar is read whole. The checksum needs its files anyway, and a damaged one must not be passed on. */
    private void findUnchanged(List<BaseFile> candidates) {
        Map<BaseFile, Long> adds = new HashMap<>();
        List<Source<Map.Entry<BaseFile, Long>>> counts = new ArrayList<>();
        for (BaseFile file : candidates) {
            file.adds()
                    .forEach(source -> counts.add(source.map(batch -> List.of(Map.entry(file, (long) batch.size())))));
            file.tombstones().forEach(source -> counts.add(source.map(batch -> List.of())));
        }
        Cursors.forEach(
                table.workers().interleaved(counts), count -> adds.merge(count.getKey(), count.getValue(), Long::sum));
        candidates.stream()
                .filter(file -> !file.hasLapsedActions())
                .forEach(file -> addsOfKept.put(file, adds.getOrDefault(file, 0L)));
    }

    /**
     * A sidecar that is less than half full is merged once about as many rows are written anyway. So the sizes of the small
     * sidecars at least double from one to the next, and a row is rewritten only a few times before it rests in a full one.
     */
    private void giveUpSmallOnes(long rowsToWrite) {
        long merged = rowsToWrite;
        for (BaseFile file : addsOfKept.keySet().stream()
                .sorted(Comparator.comparingLong(BaseFile::rowCount))
                .toList()) {
            if (2 * file.rowCount() < rowsPerSidecar && file.rowCount() <= 2 * merged) {
                addsOfKept.remove(file);
                merged += file.rowCount();
            }
        }
    }

    /** Asks again just before the checkpoint is published, as writing the other sidecars may have taken long. */
    void checkStillSafe() {
        if (!addsOfKept.isEmpty() && !isSafeFromCleanUp()) {
            throw new SupersededBaseException();
        }
    }

    /**
     * A clean-up that cannot know of the new checkpoint deletes the sidecars once it keeps a later checkpoint than their own. So
     * there must be none, and no commit may be old enough for one that appears meanwhile to be kept.
     */
    private boolean isSafeFromCleanUp() {
        ListedCheckpoint base =
                Objects.requireNonNull(content.files().base()).checkpoint().listed();
        LogListing listing = LogListing.from(table, base.version());
        StoredFile nextCommit = listing.commits().get(base.version() + 1);
        return listing.checkpoints().stream().anyMatch(other -> other.kind().equals(base.kind()))
                && listing.checkpoints().stream().allMatch(other -> other.version() == base.version())
                && nextCommit != null
                && TableProperty.LOG_RETENTION.isValid(content.metadata())
                && nextCommit.modificationTime()
                        > LogRetention.cutOff(content.metadata(), table.clock().millis() + LONGEST_PUT_MILLIS);
    }
}
