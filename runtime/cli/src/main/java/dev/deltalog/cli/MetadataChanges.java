package dev.deltalog.cli;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Prints how a restore or a revert changes a table's metadata. */
final class MetadataChanges {
    private MetadataChanges() {}

    static void print(Metadata before, Metadata after, Terminal terminal) {
        if (!after.getSchemaString().equals(before.getSchemaString())) {
            terminal.line("The schema changes, to the columns "
                    + String.join(", ", after.schema().fieldNames()) + ".");
        }
        if (!after.getPartitionColumns().equals(before.getPartitionColumns())) {
            terminal.line("The partition columns change, to " + after.getPartitionColumns() + ".");
        }
        Set<String> keys = new TreeSet<>(before.getConfiguration().keySet());
        keys.addAll(after.getConfiguration().keySet());
        for (String key : keys) {
            String value = after.getConfiguration().get(key);
            if (!Objects.equals(value, before.getConfiguration().get(key))) {
                terminal.line("Property " + key
                        + (value == null ? " is unset." : " becomes " + Secrets.shown(key, value) + "."));
            }
        }
    }
}
