package dev.deltalog.suites.support;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Valid commits from a seed: adds, removes, deletion vectors, re-adds, transactions, domains and metadata changes. */
public final class RandomHistory {
    // Far in the future, so that no tombstone expires during a test.
    private static final long DELETED_AT = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();
    private static final int PATHS = 10;
    private static final int ROWS = 1000;

    private final Random random;
    private final Map<String, AddFile> live = new TreeMap<>();
    private final Map<String, DomainMetadata> domains = new TreeMap<>();
    private Metadata metadata =
            LogBuilder.METADATA.withConfiguration(StringMap.of("delta.enableDeletionVectors", "true"));

    private RandomHistory(long seed) {
        this.random = new Random(seed);
    }

    /** The first commit has the protocol and the metadata. No commit is empty. */
    public static List<List<Action>> commits(long seed, int count) {
        RandomHistory history = new RandomHistory(seed);
        List<List<Action>> commits = new ArrayList<>(List.of(List.of(LogBuilder.PROTOCOL, history.metadata)));
        while (commits.size() < count) {
            commits.add(history.nextCommit());
        }
        return commits;
    }

    private List<Action> nextCommit() {
        List<Action> actions = new ArrayList<>();
        random.ints(1 + random.nextInt(4), 0, PATHS).distinct().forEach(index -> touchFile(index, actions));
        if (random.nextInt(3) == 0) {
            actions.add(LogBuilder.txn("app-" + random.nextInt(3), random.nextInt(100)));
        }
        if (random.nextInt(3) == 0) {
            actions.add(touchDomain("domain-" + random.nextInt(3)));
        }
        if (random.nextInt(8) == 0) {
            metadata = metadata.withDescription("revision " + random.nextInt(100));
            actions.add(metadata);
        }
        Collections.shuffle(actions, random);
        return actions;
    }

    private void touchFile(int index, List<Action> actions) {
        String path = "dir%20" + index % 3 + "/part+" + index + ".parquet";
        AddFile current = live.get(path);
        int choice = random.nextInt(4);
        if (current == null) {
            put(
                    LogBuilder.add(path).withSize(1 + random.nextInt(1000)).withStats("{\"numRecords\":" + ROWS + "}"),
                    actions);
        } else if (choice == 0) {
            put(
                    current.withTags(StringMap.of("note", "n" + random.nextInt(100)))
                            .withDataChange(true),
                    actions);
        } else if (choice == 1) {
            actions.add(live.remove(path).remove(DELETED_AT));
        } else {
            long deleted = current.getDeletionVector()
                    .map(DeletionVectorDescriptor::getCardinality)
                    .orElse(0L);
            RowRemoval removal = current.removeRows(
                    DeletionVectors.inline(
                            RowIndexes.of(LongStream.rangeClosed(0, deleted).toArray())),
                    true);
            actions.add(removal.getRemove().withDeletionTimestamp(DELETED_AT));
            put(removal.getAdd(), actions);
        }
    }

    private void put(AddFile add, List<Action> actions) {
        live.put(add.getPath(), add);
        actions.add(add);
    }

    private DomainMetadata touchDomain(String name) {
        if (domains.containsKey(name) && random.nextBoolean()) {
            return domains.remove(name).withRemoved(true);
        }
        domains.put(
                name,
                DomainMetadata.builder()
                        .domain(name)
                        .configuration("{\"n\":" + random.nextInt(100) + "}")
                        .build());
        return domains.get(name);
    }
}
