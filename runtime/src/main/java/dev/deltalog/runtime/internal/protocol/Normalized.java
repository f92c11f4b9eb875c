package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.UnknownFields;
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
}
