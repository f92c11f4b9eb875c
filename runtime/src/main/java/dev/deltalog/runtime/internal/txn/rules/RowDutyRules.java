package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What features ask of rows, which this library never sees. The caller meets it and says so. */
final class RowDutyRules {

    private RowDutyRules() {}

    static List<Rule> rules() {
        return List.of(
                onCommit(
                        "row-duties-old-rows",
                        "A new constraint, invariant, generated column or Iceberg compatibility is declared met for the rows already in the table.",
                        RowDutyRules::unmetForOldRows),
                onCommit(
                                "row-duties",
                                "A commit that changes data declares the row duty of each active feature met. A restore, a revert and a clone write no rows.",
                                commit -> describe(
                                        Stream.of(Feature.values())
                                                .filter(feature -> feature.rowDuty()
                                                        .filter(duty -> !commit.declaresMet(feature)
                                                                && !commit.inheritsFiles()
                                                                && commit.after()
                                                                        .isActive(feature)
                                                                && duty.appliesTo(commit))
                                                        .isPresent())
                                                .toList(),
                                        "the table has duties on rows, which this library never sees")
                                        .stream())
                        .with(Rule.Outcome.UNSUPPORTED_TABLE));
    }

    private static Stream<String> unmetForOldRows(ProposedCommit commit) {
        List<Feature> unmet = commit.changeForOldFiles().stream()
                .flatMap(diff -> Stream.of(Feature.values())
                        .filter(feature -> !commit.declaresMet(feature)
                                && !demands(feature, diff.before()).containsAll(demands(feature, diff.after()))))
                .toList();
        return describe(
                unmet, "the new metadata puts duties on the rows already in the table, which this library never sees")
                .filter(unused -> commit.findSurvivor(file -> true).isPresent())
                .stream();
    }

    private static Set<String> demands(Feature feature, TableDefinition table) {
        return feature.rules().filter(unused -> table.supports(feature)).stream()
                .flatMap(rules -> rules.demandsOnRows(table))
                .collect(Collectors.toSet());
    }

    /** The command line replaces the call with its own option. */
    private static Optional<String> describe(List<Feature> unmet, String opening) {
        String duties = unmet.stream()
                .map(feature -> "Under " + feature + ", "
                        + feature.rowDuty().orElseThrow().description())
                .collect(Collectors.joining(". "));
        String names =
                unmet.stream().map(feature -> '"' + feature.wireName() + '"').collect(Collectors.joining(", "));
        return faultIf(
                !unmet.isEmpty(),
                opening + ". " + duties + ". Make sure of that, then declare it with rowDutiesMet(" + names + ")");
    }
}
