package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onInput;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.repeated;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.internal.json.AddCDCFileJson;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.runtime.internal.protocol.StateKey;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.List;
import java.util.Optional;

/** The form of each action that a caller gives. */
final class ActionRules {

    private ActionRules() {}

    static List<Rule> rules() {
        return List.of(
                onInput(
                        "required-fields",
                        "An action has its key, and every field that the specification requires, also those that readers do without.",
                        commit -> commit.givenActions().flatMap(action -> missingField(action).stream())),
                Rule.onCommit(
                        "known-fields",
                        "Each action and field is one that [the model declares](schemas.md#add-a-field-to-the-log), since readers ignore any other and checkpoints drop it. A `commitInfo` is exempt, and so is a field that comes from the live file, metadata or domain, or from a restored or cloned version.",
                        commit -> commit.unknownNames()
                                .map(
                                        name -> "the " + (name.contains(".") ? "field " : "action ") + Texts.quote(name)
                                                + " is unknown, so readers would ignore it. Mend its spelling, leave it out, or declare it: see deltalog drift")),
                onInput(
                        "valid-unicode",
                        "No text holds half a surrogate pair, which would fail every later checkpoint.",
                        commit -> LoneSurrogates.in(commit.givenActions()).stream()),
                onInput(
                        "key-unique",
                        "A commit has one action for each key: one `txn` for an application, and one `domainMetadata` for a domain.",
                        commit -> repeated(
                                        commit.givenTableActions().flatMap(action -> StateKey.of(action).stream()),
                                        key -> key)
                                .map(key -> "the commit has a duplicate " + key)));
    }

    private static Optional<String> missingField(Action action) {
        if (action instanceof AddFile add) {
            return describe("add", add, AddFileJson.missingField(add));
        }
        if (action instanceof RemoveFile remove) {
            return describe("remove", remove, RemoveFileJson.missingField(remove));
        }
        return action instanceof AddCDCFile file
                ? describe("cdc", file, AddCDCFileJson.missingField(file))
                : StateKey.of(action)
                        .flatMap(key -> key.absentField()
                                .map(field -> "the key field " + key.kind().wireName() + "." + field + " is missing"));
    }

    private static Optional<String> describe(String kind, FileAction file, Optional<String> missing) {
        return missing.map(field -> about(file, "the required field " + kind + "." + field + " is missing"));
    }
}
