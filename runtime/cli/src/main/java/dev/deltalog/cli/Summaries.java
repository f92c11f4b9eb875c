package dev.deltalog.cli;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.UnknownFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Summarizes an action in one line for people to read. Only {@code --json} prints all of its fields. */
final class Summaries {
    private static final int MAX_VALUE_LENGTH = 80;

    private Summaries() {}

    /** The name of the action's class in the Java API. */
    static String kind(SingleAction line) {
        return isKnown(line) ? line.unwrap().getClass().getSimpleName() : "(unknown)";
    }

    static String of(SingleAction line) {
        List<String> parts = new ArrayList<>();
        Action action = line.unwrap();
        if (isKnown(line)) {
            parts.add(ofKnown(action));
            if (action instanceof Extensible known
                    && !known.getUnknownFields().isEmpty()
                    && !(action instanceof CommitInfo)) {
                parts.add("[unknown: "
                        + brief(String.join(", ", known.getUnknownFields().names())) + "]");
            }
        }
        parts.add(members(line.getUnknownFields().asObject()));
        return String.join("  ", parts).strip();
    }

    static String members(JsonObject object) {
        return object.asMap().entrySet().stream()
                .map(member -> member.getKey() + "=" + brief(Secrets.shown(member.getKey(), plain(member.getValue()))))
                .collect(Collectors.joining(", "));
    }

    static String brief(String text) {
        return Text.abbreviated(Secrets.hidePasswords(text), MAX_VALUE_LENGTH);
    }

    static String versions(Protocol protocol) {
        return "reader " + protocol.getMinReaderVersion() + ", writer " + protocol.getMinWriterVersion();
    }

    static String operation(CommitInfo info) {
        String parameters =
                info.getOperationParameters().map(Summaries::members).orElse("");
        return (brief(info.getOperation().orElse("")) + "  " + parameters).strip();
    }

    private static boolean isKnown(SingleAction line) {
        return !line.withUnknownFields(UnknownFields.none())
                .equals(SingleAction.builder().build());
    }

    private static String ofKnown(Action action) {
        if (action instanceof AddFile add) {
            return file(add, Optional.of(add.getSize()), add.getDeletionVector());
        } else if (action instanceof RemoveFile remove) {
            return file(remove, remove.getSize(), remove.getDeletionVector());
        } else if (action instanceof AddCDCFile changes) {
            return changes.getPath() + "  " + Text.bytes(changes.getSize());
        } else if (action instanceof CommitInfo info) {
            return operation(info);
        } else if (action instanceof Metadata metadata) {
            return metadata(metadata);
        } else if (action instanceof Protocol protocol) {
            return versions(protocol) + "  "
                    + String.join(", ", protocol.getWriterFeatures().orElse(List.of()));
        } else if (action instanceof SetTransaction transaction) {
            return transaction.getAppId() + " at " + transaction.getVersion();
        } else if (action instanceof DomainMetadata domain) {
            return domain.getDomain() + "  "
                    + (domain.isRemoved()
                            ? "removed"
                            : brief(Secrets.shown(domain.getDomain(), domain.getConfiguration())));
        }
        JsonValue body = JsonValue.parse(JsonPrinter.bodyText(action));
        return body.asObject()
                .map(Summaries::members)
                .orElseGet(() -> Text.count(body.asArray().orElseThrow().size(), "element"));
    }

    private static String file(FileAction file, Optional<Long> size, Optional<DeletionVectorDescriptor> vector) {
        List<String> facts = new ArrayList<>();
        size.ifPresent(bytes -> facts.add(Text.bytes(bytes)));
        file.numLogicalRecords().ifPresent(rows -> facts.add(Text.count(rows, "row")));
        vector.ifPresent(deleted -> facts.add(Text.number(deleted.getCardinality()) + " deleted"));
        if (!file.isDataChange()) {
            facts.add("no data change");
        }
        return file.getPath() + "  " + String.join(", ", facts);
    }

    private static String metadata(Metadata metadata) {
        List<String> facts = new ArrayList<>(List.of(metadata.getName().orElse(metadata.getId())));
        if (!metadata.getPartitionColumns().isEmpty()) {
            facts.add("partitioned by " + String.join(", ", metadata.getPartitionColumns()));
        }
        Secrets.shown(metadata.getConfiguration()).forEach((key, value) -> facts.add(key + "=" + brief(value)));
        return String.join("  ", facts);
    }

    private static String plain(JsonValue value) {
        return value.asString().orElseGet(value::toString);
    }
}
