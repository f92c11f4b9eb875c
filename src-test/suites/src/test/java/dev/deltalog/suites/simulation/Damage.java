package dev.deltalog.suites.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.suites.simulation.TableModel.Checkpoint;
import dev.deltalog.suites.simulation.TableModel.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What befalls the stored files while no job runs. */
final class Damage {
    private static final String WHO = "the store";

    private record Cut(TableModel table, int version, String whole) {}

    private final World world;
    private final MemoryStore store;
    private final Set<String> lost = new HashSet<>();
    private final List<Actor> readersOfCut = new ArrayList<>();
    private Cut cut;

    Damage(World world) {
        this.world = world;
        this.store = world.store;
    }

    /** Whether a file is gone through no fault of the library. */
    boolean hasLost(String path) {
        return lost.contains(path);
    }

    /** Takes the last line from a recent commit, if its checksum bears witness: an add or a remove changes the count of files. */
    void cutCommit(TableModel table) {
        int version = Math.max(0, table.newest().number() - world.dice.between(0, 2));
        String path = table.logFile(version, ".json");
        if (cut != null || !store.has(path) || !store.has(table.logFile(version, ".crc"))) {
            return;
        }
        String text = new String(store.get(path).content(), UTF_8);
        int lastLine = text.lastIndexOf('\n', text.length() - 2) + 1;
        if (text.startsWith("{\"add\"", lastLine) || text.startsWith("{\"remove\"", lastLine)) {
            cut = new Cut(table, version, text);
            store.corrupt(path, text.substring(0, lastLine).getBytes(UTF_8));
            world.trace.fault(
                    WHO,
                    "cut commit",
                    path + " loses " + text.substring(lastLine).strip());
        }
    }

    /** Brings the cut commit back from a backup. Whatever was derived from it meanwhile then shows. */
    void mendCommit() {
        if (cut != null) {
            String path = cut.table().logFile(cut.version(), ".json");
            store.corrupt(path, cut.whole().getBytes(UTF_8));
            world.trace.note(WHO, "gets back the whole of", path);
            cut = null;
            readersOfCut.clear();
        }
    }

    void afterOpen(Actor actor, String path) {
        if (cut != null && path.equals(cut.table().logFile(cut.version(), ".json"))) {
            readersOfCut.add(actor);
        }
    }

    /**
     * Only the clean-up of an expired version may take the witness of a cut. Nothing could then detect the cut, so it ends, and so
     * do the jobs that are still working from it.
     */
    void afterLogDelete(Actor actor, TableModel table, String path) {
        if (cut != null && path.equals(cut.table().logFile(cut.version(), ".crc"))) {
            if (cut.version() >= table.firstKept) {
                actor.violate("the checksum that shows a cut commit is deleted", path);
            }
            readersOfCut.forEach(Actor::kill);
            mendCommit();
        }
    }

    /** Halves a checkpoint that the rest of the log can stand in for. */
    void cutCheckpoint(TableModel table) {
        List<String> classic = table.checkpoints.keySet().stream()
                .filter(path -> path.endsWith(".parquet"))
                .toList();
        if (classic.isEmpty() || cut != null) {
            return;
        }
        String path = world.dice.pick(classic);
        Checkpoint checkpoint = table.checkpoints.remove(path);
        List<Version> kept =
                table.versions.subList(Math.min(table.firstKept, checkpoint.version()), table.versions.size());
        if (world.oracle.firstUnreadable(table, kept).isPresent()) {
            table.checkpoints.put(path, checkpoint);
            return;
        }
        byte[] whole = store.get(path).content();
        store.corrupt(path, Arrays.copyOf(whole, whole.length / 2));
        world.trace.fault(WHO, "cut checkpoint", path);
    }

    void loseDataFile(TableModel table) {
        if (!table.newest().files().isEmpty()) {
            String path = world.dice.pick(List.copyOf(table.newest().files())).path();
            lost.add(path);
            store.remove(path);
            world.trace.fault(WHO, "lost data file", path);
        }
    }

    /** As a person does, who deletes the directory and tells nobody. */
    void dropClone(TableModel clone) {
        clone.dropped = true;
        lost.addAll(store.below(clone.root).keySet());
        store.below(clone.root).clear();
        store.remove(clone.root);
        world.trace.fault(WHO, "dropped clone", clone);
    }
}
