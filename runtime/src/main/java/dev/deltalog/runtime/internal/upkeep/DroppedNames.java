package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.internal.text.Log;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The unknown fields and actions that a new checkpoint or compaction lacks. Log clean-up will make that loss final. */
final class DroppedNames {
    private DroppedNames() {}

    /** Warns of the names, if there are any, and returns them sorted. */
    static List<String> report(Path written, Set<String> names) {
        List<String> sorted = names.stream().sorted().toList();
        if (!sorted.isEmpty()) {
            Log.of(DroppedNames.class)
                    .warn(
                            "{} leaves out what the model does not know: {}. Run drift to see how to declare it",
                            written,
                            sorted);
        }
        return sorted;
    }
}
