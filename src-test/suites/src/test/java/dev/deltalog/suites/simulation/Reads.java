package dev.deltalog.suites.simulation;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.suites.simulation.TableModel.LiveFile;
import dev.deltalog.suites.simulation.TableModel.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The readers. Each may fail, but an answer must be the model's. */
final class Reads {
    /** A follower's copy of the list of files. */
    record Replica(FollowOffset offset, Set<LiveFile> files) {}

    private Reads() {}

    /** From scratch, or by updating a snapshot that may be days old. */
    static Snapshot newestSnapshot(Actor actor) {
        World world = actor.world;
        int known = actor.table.newest().number();
        Snapshot held = world.dice.oneIn(3) ? world.heldSnapshots.remove(actor.table) : null;
        Snapshot snapshot = held == null ? world.open(actor.table).snapshot() : held.update();
        if (snapshot.getVersion() < known) {
            actor.violate("an old version is taken for the newest", snapshot.getVersion() + " for " + known);
        }
        return snapshot;
    }

    /** The newest, or one that may be days old. */
    static Snapshot anySnapshot(Actor actor) {
        Snapshot held = actor.world.dice.oneIn(2) ? actor.world.heldSnapshots.remove(actor.table) : null;
        return held == null ? newestSnapshot(actor) : held;
    }

    /** Mostly a recent one. */
    static Version someVersion(Actor actor) {
        int newest = actor.table.newest().number();
        return actor.table.versions.get(
                actor.world.dice.between(actor.world.dice.oneIn(2) ? 0 : Math.max(0, newest - 4), newest));
    }

    static void newest(Actor actor) {
        Snapshot snapshot = newestSnapshot(actor);
        checkWhole(actor, snapshot);
        actor.world.heldSnapshots.put(actor.table, snapshot);
    }

    static void timeTravel(Actor actor) {
        Version wanted = someVersion(actor);
        DeltaLog log = actor.world.open(actor.table);
        long time = wanted.time();
        if (wanted.number() < actor.table.newest().number()) {
            time += actor.world
                    .dice
                    .upTo(Duration.ofMillis(
                            actor.table.versions.get(wanted.number() + 1).time() - time - 1))
                    .toMillis();
        }
        boolean byTime = actor.world.dice.oneIn(2);
        actor.note(byTime ? "asks for a time of version" : "asks for version", wanted.number());
        Snapshot snapshot = byTime ? log.snapshotAt(Instant.ofEpochMilli(time)) : log.snapshotAt(wanted.number());
        if (snapshot.getVersion() != wanted.number()) {
            actor.violate("time travel finds the wrong version", snapshot.getVersion() + " for " + wanted.number());
        }
        checkWhole(actor, snapshot);
        actor.world.heldSnapshots.put(actor.table, snapshot);
    }

    static void filtered(Actor actor) {
        Snapshot snapshot = anySnapshot(actor);
        int partition = actor.world.dice.between(0, Writes.LAST_PARTITION);
        List<LiveFile> expected = versionOf(actor, snapshot.getVersion()).files().stream()
                .filter(file -> file.isIn(partition))
                .toList();
        compare(
                actor,
                "a filtered scan",
                expected,
                list(
                        actor,
                        snapshot.scan()
                                .filter(Expressions.parse("p = " + partition))
                                .files()));
    }

    /** Goes on from the last follower's offset until it has caught up. After a failure the next one starts afresh. */
    static void follow(Actor actor) {
        World world = actor.world;
        Replica replica = world.replicas.remove(actor.table);
        if (replica == null) {
            replica = new Replica(FollowOffset.startOf(anySnapshot(actor)), new LinkedHashSet<>());
        }
        Set<LiveFile> files = replica.files();
        actor.note("follows from version", replica.offset().getVersion());
        try (Follower follower = Follower.of(world.open(actor.table), replica.offset())
                .maxFiles(world.dice.pick(List.of(3, 1000, 1000))
                        * (1 + actor.table.newest().files().size() / 20))) {
            while (true) {
                int known = actor.table.newest().number();
                ChangeBatch batch = follower.next();
                for (FileChange change : batch.getChanges()) {
                    change.getRemoved()
                            .ifPresent(file -> files.remove(fileOf(actor, file.getPath(), file.getDeletionVector())));
                    change.getAdded()
                            .ifPresent(file -> files.add(fileOf(actor, file.getPath(), file.getDeletionVector())));
                }
                if (batch.completesVersion()) {
                    compare(
                            actor,
                            "a follower",
                            versionOf(actor, batch.getVersion()).files(),
                            List.copyOf(files));
                }
                if (batch.isEmpty()) {
                    if (batch.getVersion() < known) {
                        actor.violate("a follower is told that it has caught up", batch.getVersion() + " for " + known);
                    }
                    world.replicas.put(actor.table, new Replica(batch.getNextOffset(), files));
                    return;
                }
            }
        }
    }

    static void checkWhole(Actor actor, Snapshot snapshot) {
        Version version = versionOf(actor, snapshot.getVersion());
        compare(actor, "a listing of the files", version.files(), list(actor, snapshot.files()));
        for (String property : List.of(TableModel.FILE_RETENTION, TableModel.LOG_RETENTION)) {
            if (!version.properties()
                    .get(property)
                    .asText()
                    .equals(snapshot.getMetadata().getConfiguration().get(property))) {
                actor.violate("a snapshot has the wrong metadata", property + " of version " + version.number());
            }
        }
    }

    private static Version versionOf(Actor actor, long number) {
        return actor.table.versions.get((int) number);
    }

    private static List<LiveFile> list(Actor actor, Stream<AddFile> files) {
        try (files) {
            return files.map(file -> fileOf(actor, file.getPath(), file.getDeletionVector()))
                    .toList();
        }
    }

    private static LiveFile fileOf(Actor actor, String path, Optional<DeletionVectorDescriptor> vector) {
        return actor.table.file(
                path,
                vector.map(DeletionVectorDescriptor::getPathOrInlineDv).orElse(""),
                vector.flatMap(DeletionVectorDescriptor::getOffset).orElse(0));
    }

    private static void compare(Actor actor, String read, Collection<LiveFile> expected, List<LiveFile> found) {
        if (found.size() != expected.size() || !Set.copyOf(found).containsAll(expected)) {
            actor.violate(read + " is silently wrong", new Oracle.Difference(expected, found));
        }
    }
}
