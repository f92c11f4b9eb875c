package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;

/** Catalog-managed tables. */
public final class CatalogManagedRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(onTable(
                "catalog-needs-timestamps",
                "A catalog-managed table has in-commit timestamps.",
                table -> breachIf(
                        table.supports(Feature.CATALOG_MANAGED) && !table.isActive(Feature.IN_COMMIT_TIMESTAMP),
                        "a catalog-managed table needs " + TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS + "=true")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "The catalog agrees to take the table before a commit adds the feature. Delta Spark itself adds it only to a new table.");
    }
}
