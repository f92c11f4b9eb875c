package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.rules.FeatureRules;
import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every rule, and the one place that runs them. A refusal is thrown, and warnings are returned. */
public final class RuleBook {
    /** Some rules, under the title that the manual gives them. */
    public record Chapter(String title, List<Rule> rules, List<String> callerDuties) {}

    private static final List<Chapter> CHAPTERS = compile();
    private static final List<Rule> RULES =
            CHAPTERS.stream().flatMap(chapter -> chapter.rules().stream()).toList();

    private RuleBook() {}

    /** In the order in which they run, so that a commit is refused for its most basic fault. */
    public static List<Chapter> chapters() {
        return CHAPTERS;
    }

    /** Runs the rules that need no completed file actions. Completing those relies on a commit that passes them. */
    public static List<String> checkInput(ProposedCommit commit) {
        List<String> warnings = new ArrayList<>();
        for (Rule rule : RULES) {
            if (rule.check() instanceof Rule.OfInput check && check.applies().test(commit)) {
                judge(rule, check.breaches().apply(commit), warnings);
            }
        }
        return warnings;
    }

    /** Checks the values of the properties that ask for a protocol, which are gone by the time that the rules run. */
    public static void checkRequests(Metadata metadata) {
        judge(PropertyRules.VALUES, PropertyRules.invalidRequests(metadata), new ArrayList<>());
    }

    /** Runs the other rules. */
    public static List<String> checkCompleted(ProposedCommit commit) {
        Map<String, Breaches> ofAdds = inspectAdds(commit, RULES);
        List<String> warnings = new ArrayList<>();
        for (Rule rule : RULES) {
            if (rule.check() instanceof Rule.OfCommit check && check.applies().test(commit)) {
                judge(rule, check.breaches().apply(commit), warnings);
            } else if (ofAdds.containsKey(rule.name())) {
                judge(rule, ofAdds.get(rule.name()), warnings);
            }
        }
        return warnings;
    }

    /** Runs some rules on a commit that was made already, and describes each one that it breaks. */
    public static List<String> breaches(ProposedCommit commit, List<Rule> rules) {
        Map<String, Breaches> ofAdds = inspectAdds(commit, rules);
        List<String> found = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule.check() instanceof Rule.OfInput check && check.applies().test(commit)) {
                judge(rule.warning(), check.breaches().apply(commit), found);
            } else if (rule.check() instanceof Rule.OfCommit check
                    && check.applies().test(commit)) {
                judge(rule.warning(), check.breaches().apply(commit), found);
            } else if (ofAdds.containsKey(rule.name())) {
                judge(rule.warning(), ofAdds.get(rule.name()), found);
            }
        }
        return found;
    }

    /** A commit may break a rule a million times, so only the first is kept. */
    private record Breaches(String first, long count) {
        Breaches and(Breaches later) {
            return new Breaches(first, count + later.count);
        }
    }

    private static Map<String, Breaches> inspectAdds(ProposedCommit commit, List<Rule> candidates) {
        List<Rule> rules = candidates.stream()
                .filter(rule -> !commit.adds().isEmpty()
                        && rule.check() instanceof Rule.OfAdd check
                        && check.applies().test(commit))
                .toList();
        Map<String, Breaches> found = new HashMap<>();
        for (AddFile add : commit.adds()) {
            InspectedFile file = commit.inspect(add);
            for (Rule rule : rules) {
                ((Rule.OfAdd) rule.check())
                        .breach()
                        .apply(commit, file)
                        .ifPresent(breach ->
                                found.merge(rule.name(), new Breaches(Rule.about(add, breach), 1), Breaches::and));
            }
        }
        return found;
    }

    private static void judge(Rule rule, Stream<String> breaches, List<String> warnings) {
        if (rule.outcome() == Rule.Outcome.WARNING && rule.check() instanceof Rule.OfInput) {
            // These are about properties and columns, of which each is a mistake of its own.
            breaches.forEach(breach -> judge(rule, new Breaches(breach, 1), warnings));
        } else {
            breaches.map(breach -> new Breaches(breach, 1))
                    .reduce(Breaches::and)
                    .ifPresent(all -> judge(rule, all, warnings));
        }
    }

    private static void judge(Rule rule, Breaches breaches, List<String> warnings) {
        String message =
                breaches.first() + (breaches.count() == 1 ? "" : " (and " + (breaches.count() - 1) + " more like it)")
                        + " [" + rule.name() + "]";
        String refusal = "Cannot commit: " + message;
        switch (rule.outcome()) {
            case WARNING -> warnings.add(message);
            case INVALID_COMMIT -> throw new InvalidCommitException(refusal);
            case UNSUPPORTED_TABLE -> throw new UnsupportedTableException(refusal);
            case UNSUPPORTED_OPERATION -> throw new UnsupportedOperationException(refusal);
        }
    }

    private static List<Chapter> compile() {
        List<Chapter> chapters = new ArrayList<>(
                List.of(
                        new Chapter("Actions", ActionRules.rules(), List.of()),
                        new Chapter("Properties", PropertyRules.rules(), List.of()),
                        new Chapter("Protocol", ProtocolRules.rules(), List.of()),
                        new Chapter(
                                "Schema",
                                SchemaRules.rules(),
                                List.of(
                                        "Each column in a data file has the schema's type, and no data file holds a void column.",
                                        "Strings keep to the length that a `char` or `varchar` column states.",
                                        "In Parquet, a `timestamp` is adjusted to UTC and a `timestamp_ntz` is not.",
                                        "A variant is written unshredded, unless `delta.enableVariantShredding` is true.")),
                        new Chapter(
                                "Files",
                                FileRules.rules(),
                                List.of(
                                        "Each data file exists, has the logged size and a name of its own, and is never overwritten.",
                                        "Every row of a file belongs to the logged partition.")),
                        new Chapter(
                                "Statistics",
                                StatsRules.rules(),
                                List.of(
                                        "Statistics are true of the file's rows.",
                                        "An interval has no minimum and maximum, and a variant has them only under `variantShredding`."))));
        for (Feature feature : Feature.values()) {
            List<String> duties = new ArrayList<>();
            feature.rowDuty().ifPresent(duty -> duties.add("To declare: " + duty.description() + "."));
            feature.rules().ifPresent(rules -> duties.addAll(rules.callerDuties()));
            List<Rule> rules = feature.rules().map(FeatureRules::rules).orElse(List.of());
            if (!rules.isEmpty() || !duties.isEmpty()) {
                chapters.add(new Chapter("`" + feature + "`", rules, duties));
            }
        }
        chapters.add(new Chapter(
                "Data changes",
                DataChangeRules.rules(),
                List.of("Files that are rearranged with `dataChange=false` hold the same rows as before.")));
        chapters.add(new Chapter("UniForm", UniFormRules.rules(), List.of()));
        chapters.add(new Chapter("Row duties", RowDutyRules.rules(), List.of()));
        return List.copyOf(chapters);
    }
}
