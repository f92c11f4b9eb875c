package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.FailureKind;
import dev.deltalog.runtime.maintenance.LakeMaintenance;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import dev.deltalog.runtime.maintenance.TableFailure;
import dev.deltalog.runtime.maintenance.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes and applies the plan of {@link LakeMaintenance}. */
public final class LakeMaintenanceImpl extends LakeMaintenance {
    private final Tables tables;
    private final Workers workers;
    private final Optional<Optimizer> optimizer;
    private final List<CloneSources> sources;
    private final AtomicBoolean isSpent = new AtomicBoolean();
    /** Why a table with one of these keys must not be vacuumed. */
    private final Map<String, String> holds = new HashMap<>();
    /** Why no table may be. */
    private final List<String> doubts = new ArrayList<>();

    public LakeMaintenanceImpl(
            Tables tables, int jobs, Optional<Function<RewritePlanner, Plan<RewriteResult>>> optimize) {
        if (jobs < 1) {
            throw new IllegalArgumentException("The number of jobs must be at least 1, but is " + jobs);
        }
        this.tables = tables;
        this.optimizer = optimize.map(Optimizer::new);
        this.workers = new Workers(jobs, null);
        this.sources =
                workers.map(List.copyOf(tables.getLogs().values()), log -> CloneSources.of(DeltaLogImpl.tableOf(log)));
        Consumer<Object> doubt = place -> doubts.add(Secrets.hidePasswords(
                place + " cannot be read, and may hold a shallow clone of any table. Mend it or move it away"));
        tables.getFailures().stream()
                .filter(failure -> failure.getKind() != FailureKind.MISSING_TABLE)
                .map(TableFailure::getLocation)
                .forEach(doubt);
        for (CloneSources clone : sources) {
            if (!clone.isKnown()) {
                doubt.accept(clone.table().root());
            } else if (clone.marker().isEmpty()) {
                hold(clone, "cannot be read or marked");
            }
        }
    }

    private void hold(CloneSources clone, String fault) {
        clone.keys()
                .forEach(key ->
                        holds.put(key, "its shallow clone " + clone.table().root() + " " + fault));
    }

    @Override
    public List<String> getWarnings() {
        return doubts.stream()
                .map(doubt -> "No table is vacuumed, because " + doubt)
                .toList();
    }

    @Override
    public List<MaintenanceResult> preview() {
        return run(false);
    }

    @Override
    public List<MaintenanceResult> apply() {
        PlannedJob.spend(isSpent);
        return run(true);
    }

    private record Turn(TableContext table, MaintenanceResult.Builder result) {}

    private List<MaintenanceResult> run(boolean applies) {
        // Every marker is there before the first vacuum is planned.
        List<Turn> turns = sources.stream()
                .map(clone -> new Turn(clone.table(), mark(clone, applies)))
                .toList();
        List<CloneSources> unmarked = sources.stream()
                .filter(clone -> !applies && !clone.unmarked().isEmpty())
                .toList();
        return Stream.concat(
                        workers.map(turns, turn -> maintain(turn, unmarked, applies)).stream(),
                        tables.getFailures().stream()
                                .map(failure -> MaintenanceResult.builder()
                                        .location(failure.getLocation())
                                        .failure(failure)
                                        .build()))
                .toList();
    }

    private MaintenanceResult.Builder mark(CloneSources clone, boolean applies) {
        MaintenanceResult.Builder result = MaintenanceResult.builder()
                .location(Secrets.hidePasswords(clone.table().root().toString()));
        try {
            if (applies) {
                clone.mark();
            }
            clone.unmarked()
                    .forEach(folder -> result.addMarkedSources(
                            Secrets.hidePasswords(folder.tableRoot().toString())));
        } catch (RuntimeException e) {
            hold(clone, "cannot be marked. " + e.getMessage());
            result.addWarnings("This shallow clone cannot be marked in its source. " + e.getMessage());
        }
        return result;
    }

    private MaintenanceResult maintain(Turn turn, List<CloneSources> unmarked, boolean applies) {
        try {
            Set<String> keys = holds.isEmpty() && unmarked.isEmpty() ? Set.of() : CloneSources.keysOf(turn.table());
            MaintenanceImpl plan = new MaintenanceImpl(
                    new DeltaLogImpl(turn.table()),
                    unmarked.stream()
                            .filter(clone -> !Collections.disjoint(clone.keys(), keys))
                            .map(CloneSources::table)
                            .toList(),
                    Stream.concat(keys.stream().map(holds::get).filter(Objects::nonNull), doubts.stream())
                            .findFirst(),
                    optimizer);
            return plan.run(applies, turn.result(), plan::checkNotRefused);
        } catch (RuntimeException | OutOfMemoryError e) {
            return turn.result()
                    .failure(TableFailure.of(turn.table().root().toString(), e))
                    .build();
        }
    }
}
