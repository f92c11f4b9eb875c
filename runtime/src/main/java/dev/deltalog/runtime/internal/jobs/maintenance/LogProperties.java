package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.jobs.unity.ManagedCommits;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;

/** The properties that describe one log and not its data. A restore leaves them as they are, and a clone does not take them. */
final class LogProperties {
    private static final List<TableProperty> REGISTERED = List.of(
            TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION,
            TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP,
            TableProperty.CHECKPOINT_PROTECTION_VERSION,
            TableProperty.COORDINATED_COMMITS);

    private LogProperties() {}

    /** The metadata with those of {@code log} in place of its own. */
    static Metadata copy(Metadata log, Metadata metadata) {
        Metadata result = metadata;
        for (TableProperty property : REGISTERED) {
            result = property.copy(log, result);
        }
        String catalogId = log.getConfiguration().get(ManagedCommits.ID_PROPERTY);
        StringMap properties = result.getConfiguration();
        return result.withConfiguration(
                catalogId == null
                        ? properties.without(ManagedCommits.ID_PROPERTY)
                        : properties.with(ManagedCommits.ID_PROPERTY, catalogId));
    }
}
