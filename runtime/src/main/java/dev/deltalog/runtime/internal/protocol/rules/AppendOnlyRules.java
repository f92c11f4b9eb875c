package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;

import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.stream.Stream;

/** An append-only table may be rearranged, but never loses a row. */
public final class AppendOnlyRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(onCommit(
                        "append-only",
                        "If the snapshot has `delta.appendOnly=true`, no remove changes data, and a rearrangement adds no fewer rows than it removes.",
                        AppendOnlyRules::deletions)
                .with(Rule.Outcome.UNSUPPORTED_OPERATION));
    }

    /** As in Delta Spark, the property counts even where the protocol lacks the feature. A malformed one may have meant true. */
    private static Stream<String> deletions(ProposedCommit commit) {
        TableProperty property = TableProperty.APPEND_ONLY;
        if (commit.before()
                .filter(table -> table.isTrue(property) || !property.isValid(table.metadata()))
                .isEmpty()) {
            return Stream.empty();
        }
        boolean losesRows = RearrangedRows.of(commit)
                .map(rows -> rows.added() < rows.removed())
                .orElseGet(() -> RearrangedRows.adds(commit).findAny().isEmpty());
        return commit.removes().stream()
                .filter(remove -> remove.isDataChange() || losesRows)
                .map(remove -> about(
                        remove,
                        "it deletes rows, but the table is append-only"
                                + (remove.isDataChange()
                                        ? ". Set " + property + "=false in an earlier commit"
                                        : RearrangedRows.of(commit)
                                                .map(rows -> ": " + rows)
                                                .orElse(""))));
    }
}
