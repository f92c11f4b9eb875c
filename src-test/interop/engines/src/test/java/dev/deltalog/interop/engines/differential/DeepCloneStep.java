package dev.deltalog.interop.engines.differential;

import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.maintenance.Clone;
import java.util.List;
import java.util.UUID;

/** Leaves the table as it is. It copies an earlier version beside it and then the newest, and Spark reads the copy each time. */
record DeepCloneStep(int versionsBack) implements Step {
    @Override
    public boolean fits(Table table) {
        return table.version() - versionsBack >= table.log().earliestVersion();
    }

    @Override
    public void run(Table table) {
        Table copy = Table.at(table.root().resolveSibling(UUID.randomUUID().toString()));
        for (long version : List.of(table.version() - versionsBack, table.version())) {
            try {
                Clone.planDeep(table.log().snapshotAt(version), copy.log()).apply();
            } catch (InvalidCommitException e) {
                throw new Disagreement("a version cannot be backed up", e);
            }
            copy = copy.after(table.history().get(version));
            Readers.checkMetadata(copy, new Tally());
            Readers.checkRows(copy, new Tally());
        }
        Readers.checkFiles(copy, new Tally());
    }
}
