package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.Revert;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The steps that correct a part of a table. Spark has no SQL for them, so it only reads what they leave. */
final class CorrectionSteps {
    private CorrectionSteps() {}

    record RevertCommit(int versionsBack) implements Step {
        @Override
        public boolean fits(Table table) {
            long version = table.version() - versionsBack;
            if (version <= table.log().earliestVersion()) {
                return false;
            }
            // The model cannot rename the columns of later rows, and its feed has no rows that leave and come back at
            // once.
            boolean keepsSchema =
                    table.log().snapshotAt(version - 1).getSchema().equals(table.schema());
            return (keepsSchema || laterRows(table).ids().isEmpty())
                    && !(table.isActive("changeDataFeed") && copiesRows(table.actions(version)));
        }

        private static boolean copiesRows(List<Action> commit) {
            Set<String> added = changedPaths(commit, AddFile.class);
            Set<String> removed = changedPaths(commit, RemoveFile.class);
            return !added.containsAll(removed) && !removed.containsAll(added);
        }

        private static Set<String> changedPaths(List<Action> commit, Class<? extends FileAction> kind) {
            return commit.stream()
                    .filter(kind::isInstance)
                    .map(FileAction.class::cast)
                    .filter(FileAction::isDataChange)
                    .map(FileAction::getPath)
                    .collect(Collectors.toSet());
        }

        private Rows laterRows(Table table) {
            return table.rows()
                    .without(table.history().get(table.version() - versionsBack).ids());
        }

        @Override
        public void run(Table table) {
            Revert.plan(table.log(), table.version() - versionsBack).apply();
        }

        @Override
        public Rows expected(Table table) {
            long version = table.version() - versionsBack;
            Rows deletedLater =
                    table.history().get(version).without(table.rows().ids());
            return table.history().get(version - 1).without(deletedLater.ids()).plus(laterRows(table));
        }
    }

    record AnalyzeFiles() implements Step {
        @Override
        public void run(Table table) {
            Analyze.plan(table.log()).apply();
            Disagreement.check(
                    "a second analysis changes files",
                    List.of(),
                    Analyze.plan(table.log()).getFiles().getExamples());
        }
    }
}
