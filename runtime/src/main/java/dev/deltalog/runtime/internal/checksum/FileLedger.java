package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the totals of live files through commits. An add may repeat a live file and a remove may name an absent one, so
 * each is counted only on evidence: a look-up, the fingerprints, or the caller's word.
 */
public final class FileLedger {
    private final FileTotals totals;
    private @Nullable Fingerprints prints;

    private FileLedger(FileTotals totals, @Nullable Fingerprints prints) {
        this.totals = totals;
        this.prints = prints;
    }

    public static FileLedger empty() {
        return new FileLedger(new FileTotals(), new Fingerprints());
    }

    public static FileLedger of(VersionChecksum checksum, long version) {
        return new FileLedger(FileTotals.of(checksum), Fingerprints.of(checksum, version));
    }

    /** Counts a file that is known not to be counted yet. */
    public void countIn(AddFile add) {
        countIn(LiveFile.of(add));
        dropPrintsIfLarge();
    }

    /** Whether it can follow a commit about which nothing else is known. */
    public boolean knowsEveryFile() {
        return prints != null;
    }

    /** Applies one commit. False means that its effect is uncertain, and that this ledger is spoilt. */
    public boolean apply(List<AddFile> adds, List<RemoveFile> removes, KnownFiles known, boolean vouched) {
        Set<FileKey> removed = removes.stream().map(known::key).collect(Collectors.toSet());
        if (removed.size() < removes.size()
                || (!removed.isEmpty() && adds.stream().map(known::key).anyMatch(removed::contains))) {
            return false; // The order of lines would decide, and readers disagree on that.
        }
        boolean certain = removes.stream().allMatch(remove -> remove(remove, known, vouched))
                && adds.stream().allMatch(add -> add(add, known, vouched));
        dropPrintsIfLarge();
        return certain && totals.isPlausible();
    }

    private boolean remove(RemoveFile remove, KnownFiles known, boolean vouched) {
        List<LiveFile> live = known.at(remove.getPath());
        if (live != null) {
            live.stream()
                    .filter(file -> file.hasVector(remove.getDeletionVector()))
                    .forEach(this::countOut);
            return true;
        }
        Fingerprints held = prints;
        if (held != null && !held.mayHoldPath(remove.getPath())) {
            return true;
        }
        Optional<LiveFile> claimed =
                LiveFile.claimedBy(remove).filter(file -> held == null ? vouched : held.holds(file));
        claimed.ifPresent(this::countOut);
        return claimed.isPresent();
    }

    private boolean add(AddFile add, KnownFiles known, boolean vouched) {
        LiveFile file = LiveFile.of(add);
        List<LiveFile> live = known.at(add.getPath());
        if (live != null) {
            live.stream().filter(old -> old.hasVector(add.getDeletionVector())).forEach(this::countOut);
        } else if (prints != null && prints.mayHoldPath(add.getPath())) {
            return prints.holds(file);
        } else if (prints == null && !vouched) {
            return false;
        }
        countIn(file);
        return true;
    }

    private void countIn(LiveFile file) {
        totals.count(file, 1);
        if (prints != null) {
            prints.add(file);
        }
    }

    private void countOut(LiveFile file) {
        totals.count(file, -1);
        if (prints != null) {
            prints.remove(file);
        }
    }

    private void dropPrintsIfLarge() {
        if (prints != null && (prints.size() > Fingerprints.MAX_FILES || prints.size() != totals.files())) {
            prints = null;
        }
    }

    /** A checksum that has everything about files, and nothing else yet. */
    public VersionChecksum.Builder toChecksum(long version) {
        VersionChecksum.Builder checksum = VersionChecksum.builder();
        totals.writeTo(checksum);
        return prints == null ? checksum : checksum.unknownFields(prints.encode(version));
    }
}
