package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.ActionReader;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Reads the input as a commit. Each action must survive being written and read again. */
public final class ActionsFuzzer {
    private static final DeletionVectorDescriptor VECTOR = DeletionVectors.inline(RowIndexes.of(0));

    private ActionsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        attempt(() -> ActionJson.read(Fuzzing.text(input))).ifPresent(ActionsFuzzer::check);
        attempt(() -> readCommit(input)).ifPresent(lines -> lines.forEach(ActionsFuzzer::check));
    }

    private static List<SingleAction> readCommit(byte[] input) {
        try (ActionReader reader = ActionReader.of(new ByteArrayInputStream(input), "input")) {
            return reader.stream().toList();
        }
    }

    private static void check(SingleAction line) {
        checkEqual(line, ActionJson.read(ActionJson.write(line)));
        line.getAdd().ifPresent(ActionsFuzzer::derive);
    }

    private static void derive(AddFile add) {
        attempt(add::decodedPath);
        attempt(add::insertionTime);
        attempt(add::numLogicalRecords);
        attempt(() -> add.removeRows(VECTOR, true))
                .ifPresent(change ->
                        checkEqual(add.numPhysicalRecords(), change.getAdd().numPhysicalRecords()));
    }
}
