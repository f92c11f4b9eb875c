package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.internal.parquet.ForeignFile;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.Revert;
import dev.deltalog.suites.simulation.TableModel.LiveFile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** The jobs that correct some files of a table, and keep what other writers commit meanwhile. */
final class Corrections {
    private static final int SMALLEST_FILE = 1000;
    private static final Map<Long, byte[]> PARQUET_BY_ROWS = new ConcurrentHashMap<>();

    private Corrections() {}

    /** To undo a commit that has expired, it raises the retention first, as the refusal advises. */
    static void revert(Actor actor) {
        TableModel table = actor.table;
        int number = Math.max(0, table.newest().number() - actor.world.dice.pick(List.of(0, 0, 1, 2)));
        long now = actor.world.scheduler.millis();
        if (table.versions.get(number).time() < table.cutOff(TableModel.FILE_RETENTION, now, now)) {
            Writes.setRetention(actor, TableModel.FILE_RETENTION, Upkeep.RAISED_RETENTION_DAYS);
        }
        actor.note("reverts version", number);
        actor.intendedChange = found -> {
            Set<LiveFile> before = table.versions.get(number - 1).files();
            Set<LiveFile> after = table.versions.get(number).files();
            Set<LiveFile> files = new HashSet<>(found);
            for (LiveFile file : after) {
                if (!before.contains(file) && !files.remove(file)) {
                    actor.violate("a revert passes a commit that touched its files", file);
                }
            }
            before.stream().filter(file -> !after.contains(file)).forEach(files::add);
            return files;
        };
        Revert plan = Revert.plan(actor.world.open(table), number);
        actor.hesitate();
        plan.apply();
    }

    /** The writers log only row counts, so each new file gains bounds. */
    static void analyze(Actor actor) {
        actor.intendedChange = found -> found;
        Analyze plan = Analyze.plan(actor.world.open(actor.table));
        actor.hesitate();
        plan.apply();
    }

    /** A data file with a true footer. Zeros after its magic number give it a size of its own. */
    static byte[] parquet(long rows, int number) {
        byte[] file = PARQUET_BY_ROWS.computeIfAbsent(rows, count -> {
            ForeignFile written = new ForeignFile("optional int64 id;");
            LongStream.range(0, count).forEach(unused -> written.row().append("id", 1L));
            return written.bytes();
        });
        byte[] padded = Arrays.copyOf(Arrays.copyOf(file, 4), SMALLEST_FILE + number);
        System.arraycopy(file, 4, padded, padded.length - file.length + 4, file.length - 4);
        return padded;
    }
}
