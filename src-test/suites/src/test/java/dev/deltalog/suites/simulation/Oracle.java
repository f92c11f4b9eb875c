package dev.deltalog.suites.simulation;

import dev.deltalog.suites.simulation.TableModel.Checkpoint;
import dev.deltalog.suites.simulation.TableModel.LiveFile;
import dev.deltalog.suites.simulation.TableModel.Version;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges each put and each delete at the moment when it lands, by the models of the tables and what is really stored. */
final class Oracle {
    private static final Pattern LOG_FILE = Pattern.compile("/_delta_log/(\\d{20})\\.(json|crc|checkpoint\\..*)$");

    private final World world;
    private final MemoryStore store;

    Oracle(World world) {
        this.world = world;
        this.store = world.store;
    }

    /** Whether it is a data file, a change data file or a vector file. */
    static boolean holdsRows(String path) {
        return !path.contains("/_delta_log/") && (path.endsWith(".parquet") || path.endsWith(".bin"));
    }

    void afterPut(Actor actor, String path, byte[] content) {
        Matcher name = LOG_FILE.matcher(path);
        if (!name.find()) {
            return;
        }
        TableModel table = world.tableOf(path);
        int version = Integer.parseInt(name.group(1));
        switch (name.group(2)) {
            case "json" -> afterCommit(actor, table, version, content);
            case "crc" -> {}
            default -> afterCheckpoint(actor, table, path, version, content);
        }
    }

    private void afterCommit(Actor actor, TableModel table, int number, byte[] content) {
        if (number != table.versions.size()) {
            actor.violate(
                    "a commit lands where no reader sees it",
                    "version " + number + " after " + table.newest().number());
            return;
        }
        Set<LiveFile> before = number == 0 ? Set.of() : table.newest().files();
        Version version = table.append(content, world.scheduler.millis());
        actor.committedVersion = number;
        actor.note("has committed version " + number + ":", new Difference(before, version.files()));
        version.needed().stream()
                .filter(file -> !store.has(file) && !world.damage.hasLost(file))
                .forEach(file -> actor.violate("a " + actor.job + " commits a file that is deleted", file));
        if (!version.removedInVain().isEmpty()) {
            actor.violate("a commit removes a file that is not live", version.removedInVain());
        }
        if (version.files().stream().map(LiveFile::path).distinct().count()
                < version.files().size()) {
            actor.violate("a commit leaves a path live twice", version.files());
        }
        if (actor.intendedFiles != null && !actor.intendedFiles.equals(version.files())) {
            actor.violate(
                    "a " + actor.job + " commits other files than its version has",
                    new Difference(actor.intendedFiles, version.files()));
        }
        if (actor.intendedChange != null) {
            world.trace.count("commit of " + actor.job);
            if (!actor.intendedChange.apply(before).equals(version.files())) {
                actor.violate(
                        "a " + actor.job + " changes other files than it should",
                        new Difference(before, version.files()));
            }
        }
        if (actor.job == Job.REPAIR) {
            world.trace.count("repair of a lost file");
            before.stream()
                    .filter(file -> !version.files().contains(file) && store.has(file.path()))
                    .forEach(file -> actor.violate("a repair gives up a file that exists", file));
        }
    }

    private void afterCheckpoint(Actor actor, TableModel table, String path, int version, byte[] content) {
        List<String> sidecars = !path.endsWith(".json")
                ? List.of()
                : TableModel.lines(content).stream()
                        .filter(line -> line.has("sidecar"))
                        .map(line -> table.root + "/_delta_log/_sidecars/"
                                + line.get("sidecar").get("path").asText())
                        .toList();
        sidecars.stream()
                .filter(sidecar -> !store.has(sidecar))
                .forEach(sidecar -> actor.violate("a checkpoint names a sidecar that is deleted", sidecar));
        boolean shares = table.checkpoints.values().stream()
                .flatMap(other -> other.sidecars().stream())
                .anyMatch(sidecars::contains);
        world.trace.count(
                shares ? "incremental checkpoint" : path.endsWith(".json") ? "V2 checkpoint" : "classic checkpoint");
        table.checkpoints.put(path, new Checkpoint(version, sidecars));
    }

    void afterDelete(Actor actor, String path) {
        TableModel owner = world.tableOf(path);
        if (path.contains("/_delta_log/")) {
            afterLogDelete(actor, owner, path);
            return;
        }
        for (TableModel table : world.existingTables()) {
            long cutOff = table.cutOff(TableModel.FILE_RETENTION, actor.startedAt, world.scheduler.millis());
            for (Version version : table.currentSince(cutOff)) {
                boolean needs = version.needed().contains(path)
                        || (version.time() > cutOff && version.changeData().contains(path));
                // A version that log clean-up has taken cannot be read, whatever the files' retention is.
                if (needs && store.has(table.logFile(version.number(), ".json"))) {
                    actor.violate(
                            "a file is deleted that " + (table == owner ? "a retained version" : "a clone") + " needs",
                            path + ", of version " + version.number() + " of " + table);
                }
            }
        }
        if (holdsRows(path)) {
            world.trace.count(
                    path.endsWith(".bin")
                            ? "deleted vector file"
                            : path.contains("/_change_data/") ? "deleted change data file" : "deleted data file");
        }
        if (world.tables.stream()
                .anyMatch(table -> table.dropped && table.newest().needed().contains(path))) {
            world.trace.count("deleted file of a dropped clone");
        }
    }

    private void afterLogDelete(Actor actor, TableModel table, String path) {
        table.checkpoints.remove(path);
        if (!table.exists()
                || !(path.contains("/_sidecars/") || LOG_FILE.matcher(path).find())) {
            return;
        }
        world.trace.count(path.contains("/_sidecars/") ? "deleted sidecar" : "deleted log file");
        List<Version> retained = retainedInLog(table, actor.startedAt);
        int oldest = retained.get(0).number();
        // A reader such as Spark takes the newest checkpoint that it lists, and has no second choice.
        table.checkpoints.forEach((name, checkpoint) -> {
            if (checkpoint.version() >= oldest && checkpoint.sidecars().contains(path)) {
                actor.violate("a sidecar is deleted that a checkpoint names", path + ", of " + name);
            }
        });
        firstUnreadable(table, retained)
                .ifPresent(version -> actor.violate(
                        "a log file is deleted that a retained version needs",
                        path + ", for version " + version.number()));
        table.firstKept = Math.max(table.firstKept, oldest);
        world.damage.afterLogDelete(actor, table, path);
    }

    /** A version that had expired when a clean-up ran does not come back with a longer retention. */
    List<Version> retainedInLog(TableModel table, long jobStart) {
        List<Version> recent =
                table.currentSince(table.cutOff(TableModel.LOG_RETENTION, jobStart, world.scheduler.millis()));
        return recent.stream()
                .filter(version -> version.number() >= table.firstKept)
                .toList();
    }

    /** The first of some versions that the stored commits and checkpoints cannot rebuild. */
    Optional<Version> firstUnreadable(TableModel table, List<Version> versions) {
        Set<Integer> checkpointed = table.checkpoints.values().stream()
                .filter(checkpoint -> checkpoint.sidecars().stream().allMatch(store::has))
                .map(Checkpoint::version)
                .collect(Collectors.toSet());
        Set<Integer> readable = new HashSet<>(Set.of(-1));
        for (int version = 0; version < table.versions.size(); version++) {
            if (store.has(table.logFile(version, ".json"))
                    && (checkpointed.contains(version) || readable.contains(version - 1))) {
                readable.add(version);
            }
        }
        return versions.stream()
                .filter(version -> !readable.contains(version.number()))
                .findFirst();
    }

    /** It is worked out only if a trace is printed. */
    record Difference(Collection<LiveFile> from, Collection<LiveFile> to) {
        @Override
        public String toString() {
            return "plus " + only(to, from) + ", minus " + only(from, to);
        }

        private static List<LiveFile> only(Collection<LiveFile> in, Collection<LiveFile> notIn) {
            return in.stream().filter(file -> !notIn.contains(file)).limit(8).toList();
        }
    }
}
