package dev.deltalog.runtime.internal.protocol.rules;

import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.stream.Stream;

/** The rules of one table feature. They run on every table, so each looks for itself whether the feature is in use. */
public interface FeatureRules {
    /** Called once. It is a method and not a constant, so that a program which only reads never builds the rules. */
    List<Rule> rules();

    /** For the manual: what the specification asks beyond the feature's {@link RowDuty}, and no rule can judge. */
    default List<String> callerDuties() {
        return List.of();
    }

    /** What the table demands of the rows already in it. When a commit adds a demand, its caller must have checked them. */
    default Stream<String> demandsOnRows(TableDefinition table) {
        return Stream.empty();
    }
}
