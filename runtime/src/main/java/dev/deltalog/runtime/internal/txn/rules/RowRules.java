package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The SQL rules that metadata puts on rows. We cannot evaluate them, but can tell when they change. */
public final class RowRules {

    private RowRules() {}

    /** The features under which the rows of existing files must be checked, by name. */
    public static Set<String> newDuties(Protocol oldProtocol, Metadata before, Protocol protocol, Metadata after) {
        Set<String> duties = new TreeSet<>();
        for (Feature feature : List.of(Feature.CHECK_CONSTRAINTS, Feature.INVARIANTS, Feature.GENERATED_COLUMNS)) {
            Set<String> old = feature.isSupported(oldProtocol) ? rules(feature, before) : Set.of();
            if (feature.isSupported(protocol) && !old.containsAll(rules(feature, after))) {
                duties.add(feature.wireName());
            }
        }
        for (Feature feature : List.of(Feature.ICEBERG_COMPAT_V1, Feature.ICEBERG_COMPAT_V2)) {
            boolean asBefore = feature.isActive(oldProtocol, before)
                    && before.getSchemaString().equals(after.getSchemaString());
            if (feature.isActive(protocol, after) && !asBefore) {
                duties.add(feature.wireName());
            }
        }
        return duties;
    }

    /** A rule that names a column which is gone would stop every engine from writing. */
    public static void checkReferences(Metadata before, Metadata after) {
        Set<String> gone = names(before);
        gone.removeAll(names(after));
        Set<String> rules = rules(Feature.CHECK_CONSTRAINTS, after);
        rules.addAll(rules(Feature.GENERATED_COLUMNS, after));
        for (String name : gone) {
            Pattern mention = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?![\\w(])");
            for (String rule : rules) {
                if (mention.matcher(rule.replaceAll("'[^']*'", "")).find()) {
                    throw new InvalidCommitException("Cannot drop or rename column '" + name + "': a constraint or"
                            + " generated column uses it in " + rule);
                }
            }
        }
    }

    private static Set<String> names(Metadata metadata) {
        return Schemas.allFields(Schemas.parseOrEmpty(metadata)).stream()
                .map(field -> field.getName().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<String> rules(Feature feature, Metadata metadata) {
        Set<String> rules = new HashSet<>();
        if (feature == Feature.CHECK_CONSTRAINTS) {
            return new HashSet<>(TableProperty.CONSTRAINTS.members(metadata).values());
        }
        String key = feature == Feature.INVARIANTS ? FieldKeys.INVARIANTS : FieldKeys.GENERATION_EXPRESSION;
        for (StructField field : Schemas.allFields(Schemas.parseOrEmpty(metadata))) {
            field.getMetadata().get(key).flatMap(JsonValue::asString).ifPresent(rules::add);
        }
        return rules;
    }
}
