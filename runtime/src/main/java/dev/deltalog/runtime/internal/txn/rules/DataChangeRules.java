package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.protocol.rules.RearrangedRows;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** File actions that would lose or repeat rows, in the table or in streams and the change data feed. */
final class DataChangeRules {

    private DataChangeRules() {}

    static List<Rule> rules() {
        return List.of(
                onCommit(
                        "remove-live-beside-add",
                        "In a commit that adds files, each remove names a live file. Its rows may have moved to another file, and would then appear twice.",
                        commit ->
                                commit.adds().isEmpty() && commit.changeFiles().isEmpty()
                                        ? Stream.empty()
                                        : notLive(commit)
                                                .map(
                                                        remove -> about(
                                                                remove,
                                                                "the table has no such live file, so the rows that the commit replaces may stay and appear twice. Make the actions from the newest version"))),
                onCommit(
                                "remove-not-live",
                                "A commit that adds nothing has a remove that names no live file, so it removes nothing.",
                                commit -> notLive(commit)
                                        .map(remove -> about(
                                                remove, "the table has no such live file, so nothing is removed")))
                        .warning(),
                onAdd(
                                "add-already-live",
                                "An add with `dataChange=true` repeats a live path with another size, so streams deliver the file anew. With the same size, it is logged with `dataChange=false`.",
                                commit -> true,
                                (commit, file) -> faultIf(
                                        file.add().isDataChange() && commit.restates(file.add()),
                                        "the file is live already with another size, so streams and the change data feed will deliver its rows again"))
                        .warning(),
                onCommit(
                                "data-change-mixed",
                                "The adds and removes of a commit disagree on `dataChange`.",
                                commit -> breachIf(
                                        commit.changesData()
                                                && Stream.concat(
                                                                RearrangedRows.adds(commit),
                                                                RearrangedRows.removes(commit))
                                                        .findAny()
                                                        .isPresent(),
                                        "the file actions disagree on dataChange, so streams and the change data feed will see only some of them. A compaction has false on all, and any other commit true"))
                        .warning(),
                onCommit(
                        "rows-appear-unseen",
                        "A file that is not live is added with `dataChange=false` only if another is removed with it. Files from a snapshot have that flag.",
                        commit -> RearrangedRows.removes(commit).findAny().isPresent()
                                ? Stream.empty()
                                : RearrangedRows.adds(commit)
                                        .map(
                                                add -> about(
                                                        add,
                                                        "it brings rows into the table with dataChange=false, so streams and the change data feed would not see them. Files from a snapshot have that flag: set it to true"))),
                onCommit(
                        "rows-vanish-unseen",
                        "A live file with rows is removed with `dataChange=false` only if another is added with it.",
                        commit -> RearrangedRows.adds(commit).findAny().isPresent()
                                ? Stream.empty()
                                : RearrangedRows.removes(commit)
                                        .filter(remove -> !commit.liveAt(remove).stream()
                                                .findFirst()
                                                .flatMap(AddFile::numLogicalRecords)
                                                .equals(Optional.of(0L)))
                                        .map(
                                                remove -> about(
                                                        remove,
                                                        "it takes rows out of the table with dataChange=false, so streams and the change data feed would not see them go. Set it to true"))),
                onCommit(
                        "rearranged-rows-differ",
                        "The files removed and added with `dataChange=false` hold the same number of rows. A compaction that ignores a deletion vector breaks this.",
                        commit -> commit.adds().isEmpty()
                                        || RearrangedRows.removes(commit)
                                                .findAny()
                                                .isEmpty()
                                ? Stream.empty()
                                : RearrangedRows.of(commit)
                                        .filter(rows -> rows.added() != rows.removed())
                                        .map(
                                                rows -> rows
                                                        + ". A rewrite must keep every row, except those that a deletion vector deletes")
                                        .stream()));
    }

    private static Stream<RemoveFile> notLive(ProposedCommit commit) {
        return commit.removes().stream()
                .filter(remove -> commit.lookedUp(remove).equals(Optional.of(List.of())));
    }
}
