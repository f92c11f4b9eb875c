package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Action;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.model.internal.json.ActionKind;
import java.util.List;
import java.util.TreeSet;

/**
 * Forms for comparing two copies of an action. A writer that copies one into a checkpoint or a checksum may reorder its
 * features, and leave out the fields that it does not know.
 */
public final class Normalized {
    private Normalized() {}

    public static Protocol protocol(Protocol protocol) {
        return protocol.withUnknownFields(UnknownFields.none())
                .withReaderFeatures(
                        List.copyOf(new TreeSet<>(protocol.getReaderFeatures().orElse(List.of()))))
                .withWriterFeatures(
                        List.copyOf(new TreeSet<>(protocol.getWriterFeatures().orElse(List.of()))));
    }

    public static Metadata metadata(Metadata metadata) {
        return metadata.withUnknownFields(UnknownFields.none())
                .withFormat(metadata.getFormat().withUnknownFields(UnknownFields.none()));
    }

    /** Whether two actions with one key say the same. Older writers' checkpoints have no column for a transaction's time. */
    public static boolean isSameState(Action one, Action other) {
        return one.equals(other) || essence(one).equals(essence(other));
    }

    private static Object essence(Action action) {
        if (action instanceof Protocol protocol) {
            return protocol(protocol);
        }
        if (action instanceof Metadata metadata) {
            return metadata(metadata);
        }
        return action instanceof SetTransaction txn ? txn.getVersion() : ActionKind.withoutUnknownFields(action);
    }
}
