package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.txn.rules.RuleBook;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The commit rules whose breach changes the rows that readers get. Where a rule also forbids what is harmless, and other
 * writers do that, it is narrowed to the rest.
 */
final class RowRules {
    static final String PATH_LIVE_ONCE = "path-live-once";

    private static final List<Rule> RULES = List.of(
            named("path-unique"),
            named("add-beside-remove"),
            named(PATH_LIVE_ONCE),
            named("remove-matches-vector"),
            named("remove-live-beside-add"),
            ifFile("size-zero", file -> file.numRecords().orElse(0L) > 0),
            named("partition-keys"),
            named("partition-value"),
            named("stats-consistent"),
            // A stream starts from the snapshot of the first version.
            ifCommit("rows-appear-unseen", commit -> commit.before().isPresent()),
            named("rows-vanish-unseen"),
            named("rearranged-rows-differ"),
            named("append-only"),
            ifCommit("vector-feature", commit -> !commit.after().supports(Feature.DELETION_VECTORS)),
            ifFile("vector-row-count", file -> file.numRecords().isPresent()),
            named("vector-shrinks"),
            named("partitioning-kept"),
            // Delta Spark widens small integers without the property, and reads them well.
            ifCommit(
                    "type-change",
                    commit -> commit.change().stream()
                            .flatMap(SchemaDiff::typeChanges)
                            .anyMatch(change -> !change.isWidening())),
            named("column-ids-unique"),
            named("physical-names-unique"),
            ifCommit(
                    "column-ids-not-reused",
                    commit -> commit.changesDefinition()
                            && commit.findSurvivor(file -> true).isPresent()),
            ifCommit(
                    "column-mapping-mode",
                    commit ->
                            commit.change().filter(RowRules::dropsUnusedMapping).isEmpty()),
            named("column-mapping-over-stray-keys"),
            named("column-identity-kept"),
            named("drop-needs-mapping"));

    private RowRules() {}

    /** Describes each rule that the commit breaks. Without a schema a version has no rows to change. */
    static List<String> breaches(ProposedCommit commit) {
        return commit.after().schema().getFields().isEmpty() ? List.of() : RuleBook.breaches(commit, RULES);
    }

    /** Files read alike without a mapping that gave no column another name. */
    private static boolean dropsUnusedMapping(SchemaDiff diff) {
        return diff.turnsMappingOff()
                && diff.before()
                        .fields()
                        .allMatch(field -> field.field()
                                .physicalName()
                                .equals(field.field().getName()));
    }

    private static Rule named(String name) {
        return RuleBook.chapters().stream()
                .flatMap(chapter -> chapter.rules().stream())
                .filter(rule -> rule.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("There is no rule " + name));
    }

    private static Rule ifCommit(String name, Predicate<ProposedCommit> test) {
        Rule rule = named(name);
        Predicate<ProposedCommit> applies = rule.check().applies().and(test);
        if (rule.check() instanceof Rule.OfAdd check) {
            return Rule.onAdd(name, rule.description(), applies, check.breach());
        }
        Function<ProposedCommit, Stream<String>> breaches = rule.check() instanceof Rule.OfInput check
                ? check.breaches()
                : ((Rule.OfCommit) rule.check()).breaches();
        return new Rule(name, rule.description(), rule.outcome(), new Rule.OfCommit(applies, breaches));
    }

    private static Rule ifFile(String name, Predicate<InspectedFile> test) {
        Rule rule = named(name);
        Rule.OfAdd check = (Rule.OfAdd) rule.check();
        return Rule.onAdd(
                name,
                rule.description(),
                check.applies(),
                (commit, file) -> test.test(file) ? check.breach().apply(commit, file) : Optional.empty());
    }
}
