package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.Trial;
import dev.deltalog.runtime.maintenance.LakeMaintenance;
import dev.deltalog.runtime.maintenance.Tables;
import org.apache.hadoop.conf.Configuration;

/** Does what {@code maintain --apply} does to a directory of tables. */
public final class LakeJob {
    private static final int JOBS = 4;

    private LakeJob() {}

    public static void main(String[] arguments) {
        Trial.runOnce(() -> LakeMaintenance.plan(Tables.below(new Configuration(), arguments[0]), JOBS)
                .apply()
                .forEach(result -> result.getFailure().ifPresent(failure -> {
                    throw new IllegalStateException(failure.getError());
                })));
    }
}
