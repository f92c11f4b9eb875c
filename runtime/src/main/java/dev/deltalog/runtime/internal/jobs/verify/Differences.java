package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.Action;
import dev.deltalog.model.FileSizeHistogram;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.jobs.verify.PlainState.LiveFile;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.protocol.StateKey;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Describes how a checkpoint, compaction or checksum differs from the replayed commits. It ignores what writers may
 * omit or spell differently.
 */
final class Differences {

    private final PlainState stored;
    private final PlainState replayed;
    private final List<String> found = new ArrayList<>();

    private Differences(PlainState stored, PlainState replayed) {
        this.stored = stored;
        this.replayed = replayed;
    }

    static List<String> ofCheckpoint(PlainState stored, PlainState replayed) {
        Differences differences = new Differences(stored, replayed);
        differences.compareProtocolAndMetadata();
        stored.repeatedPath().ifPresent(differences::noteRepeated);
        differences.compareFiles();
        differences.compareOtherState();
        return differences.found;
    }

    static List<String> apartFromFiles(PlainState stored, PlainState replayed) {
        Differences differences = new Differences(stored, replayed);
        differences.compareProtocolAndMetadata();
        differences.compareOtherState();
        return differences.found;
    }

    static List<String> ofChecksum(VersionChecksum checksum, PlainState replayed) {
        PlainState stored = replayed.newEmptyState();
        Stream.<Stream<? extends Action>>of(
                        checksum.getProtocol().stream(),
                        checksum.getMetadata().stream(),
                        checksum.getSetTransactions().orElse(List.of()).stream(),
                        checksum.getDomainMetadata().orElse(List.of()).stream())
                .forEach(actions -> actions.forEach(action -> stored.apply(action.wrap())));
        checksum.getAllFiles().orElse(List.of()).forEach(stored::addOnce);

        Differences differences = new Differences(stored, replayed);
        FileSums excess = new FileSums(replayed.files().size(), replayed.bytes(), 0)
                .excessOf(checksum.withNumDeletedRecords(Optional.empty()));
        // Live paths that were counted twice are no damage, and they show in every total.
        boolean countsTwice = replayed.doubleCounts().explain(excess) && excess.files() > 0;
        if (!countsTwice) {
            differences.compareTotals(checksum);
            checksum.getFileSizeHistogram().or(checksum::getHistogramOpt).ifPresent(differences::compareHistogram);
            stored.repeatedPath().ifPresent(differences::noteRepeated);
        }
        differences.compareProtocolAndMetadata();
        checksum.getAllFiles().ifPresent(unused -> differences.compareFiles());
        checksum.getSetTransactions().ifPresent(unused -> differences.compareState(ActionKind.TXN));
        checksum.getDomainMetadata().ifPresent(unused -> differences.compareState(ActionKind.DOMAIN_METADATA));
        return differences.found;
    }

    /**
     * Describes a list by its size and its first name, as in "it lacks 3 files, such as a". Empty if there are none.
     */
    static Optional<String> summarize(String verb, String noun, Stream<String> names) {
        Names all = new Names();
        names.forEach(all::add);
        return all.describe(verb, noun);
    }

    /** The count and the first of some names, which may be too many to hold. */
    private static final class Names {
        private long count;
        private String first = "";

        void add(String name) {
            first = count++ == 0 || name.compareTo(first) < 0 ? name : first;
        }

        Optional<String> describe(String verb, String noun) {
            return count == 0
                    ? Optional.empty()
                    : Optional.of(
                            count == 1
                                    ? ("it " + verb + " the " + noun + " " + first).strip()
                                    : "it " + verb + " " + count + " " + noun + "s, such as " + first);
        }
    }

    private void compareTotals(VersionChecksum checksum) {
        compare("files", Optional.of(checksum.getNumFiles()), replayed.files().size());
        compare("bytes", Optional.of(checksum.getTableSizeBytes()), replayed.bytes());
        compare("metadata actions", Optional.of(checksum.getNumMetadata()), 1);
        compare("protocol actions", Optional.of(checksum.getNumProtocol()), 1);
        compare("deletion vectors", checksum.getNumDeletionVectors(), replayed.deletionVectors());
        compare("deleted rows", checksum.getNumDeletedRecords(), replayed.deletedRows());
        replayed.inCommitTimestamp()
                .ifPresent(time -> compare("as the commit's time", checksum.getInCommitTimestamp(), time));
    }

    private void compare(String what, Optional<Long> recorded, long actual) {
        recorded.filter(value -> value != actual)
                .ifPresent(value -> found.add("it records " + value + " " + what + ", not " + actual));
    }

    // Only the totals are compared. Sorting every live file into bins for every version would take quadratic time.
    private void compareHistogram(FileSizeHistogram histogram) {
        compare(
                "files in its histogram",
                histogram.getFileCounts().stream().reduce(Long::sum),
                replayed.files().size());
        compare("bytes in its histogram", histogram.getTotalBytes().stream().reduce(Long::sum), replayed.bytes());
    }

    private void compareProtocolAndMetadata() {
        if (stored.protocol().isPresent()
                && !stored.protocol()
                        .map(Normalized::protocol)
                        .equals(replayed.protocol().map(Normalized::protocol))) {
            found.add("it has another protocol");
        }
        if (stored.metadata().isPresent()
                && !stored.metadata()
                        .map(Normalized::metadata)
                        .equals(replayed.metadata().map(Normalized::metadata))) {
            found.add("it has other metadata");
        }
    }

    private void noteRepeated(String path) {
        found.add("it lists the file " + path + " twice");
    }

    private void compareFiles() {
        Names extra = new Names();
        Names misstated = new Names();
        stored.files().stream().forEach(file -> {
            Optional<LiveFile> actual = replayed.files().find(file.path(), file.vector());
            if (actual.isEmpty()) {
                extra.add(file.path());
            } else if (!isSame(file, actual.get())) {
                misstated.add(file.path());
            }
        });
        if (stored.files().size() - extra.count < replayed.files().size()) {
            note("lacks", "file", replayed.filesNotIn(stored).map(LiveFile::path));
        }
        extra.describe("wrongly lists", "file").ifPresent(found::add);
        misstated.describe("misstates", "file").ifPresent(found::add);
    }

    private void compareOtherState() {
        ActionKinds.replayedAs(Replayed.Role.STATE).stream()
                .filter(kind -> kind != ActionKind.PROTOCOL && kind != ActionKind.META_DATA)
                .forEach(this::compareState);
    }

    private void compareState(ActionKind kind) {
        Map<StateKey, Action> recorded = stored.live(kind);
        Map<StateKey, Action> actual = replayed.live(kind);
        if (kind == ActionKind.TXN
                && replayed.metadata()
                        .filter(TableProperty.SET_TRANSACTION_RETENTION::isSet)
                        .isPresent()) {
            actual.keySet().retainAll(recorded.keySet());
        }
        String noun = switch (kind) {
            case TXN -> "transaction";
            case DOMAIN_METADATA -> "domain";
            default -> kind.wireName() + " action";
        };
        note("lacks", noun, onlyIn(actual, recorded).map(entry -> entry.getKey().text()));
        note(
                "wrongly lists",
                noun,
                onlyIn(recorded, actual).map(entry -> entry.getKey().text()));
        note(
                "misstates",
                noun,
                unequal(recorded, actual, Normalized::isSameState)
                        .map(entry -> entry.getKey().text()));
    }

    private void note(String verb, String noun, Stream<String> names) {
        summarize(verb, noun, names).ifPresent(found::add);
    }

    private static <K, V> Stream<Map.Entry<K, V>> onlyIn(Map<K, V> these, Map<K, V> others) {
        return these.entrySet().stream().filter(entry -> !others.containsKey(entry.getKey()));
    }

    private static <K, V> Stream<Map.Entry<K, V>> unequal(Map<K, V> these, Map<K, V> others, BiPredicate<V, V> same) {
        return these.entrySet().stream().filter(entry -> {
            V other = others.get(entry.getKey());
            return other != null && !same.test(entry.getValue(), other);
        });
    }

    /** {@link FilesPrint} must tell apart whatever this does. */
    private static boolean isSame(LiveFile one, LiveFile other) {
        return one.size() == other.size()
                && one.deletedRows().equals(other.deletedRows())
                && (one.partitionValues().equals(other.partitionValues())
                        || one.setPartitionValues().equals(other.setPartitionValues()));
    }
}
