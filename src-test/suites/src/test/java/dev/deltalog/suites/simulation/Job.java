package dev.deltalog.suites.simulation;

import java.io.IOException;
import java.util.Locale;

/** What an actor can do. A new job needs a constant here, and the {@link Oracle} judges its puts and deletes unasked. */
enum Job {
    APPEND(2, Writes::append),
    UPDATE(4, Writes::update),
    DELETE_ROWS(2, Writes::deleteRows),
    OPTIMIZE(1, Writes::optimize),
    SET_RETENTION(1, Writes::setRetention),
    FOREIGN_WRITE(2, Writes::foreign),
    VACUUM(3, Upkeep::vacuum),
    RESTORE(1, Upkeep::restore),
    CLONE(1, Upkeep::cloneTable),
    DEEP_CLONE(2, Backups::cloneDeep),
    REPAIR(1, Upkeep::repair),
    REVERT(1, Corrections::revert),
    ANALYZE(1, Corrections::analyze),
    CHECKPOINT(2, Upkeep::checkpoint),
    COMPACT_LOG(1, Upkeep::compactLog),
    CLEAN_UP(2, Upkeep::cleanUp),
    READ(1, Reads::newest),
    TIME_TRAVEL(1, Reads::timeTravel),
    FILTERED_SCAN(1, Reads::filtered),
    FOLLOW(2, Reads::follow);

    interface Work {
        void run(Actor actor) throws IOException;
    }

    /** How often it is chosen, before each seed shifts the mix. */
    final int weight;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    final Work work;

    Job(int weight, Work work) {
        this.weight = weight;
        this.work = work;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
