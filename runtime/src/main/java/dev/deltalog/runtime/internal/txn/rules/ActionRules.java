package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.about;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onInput;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.repeated;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.internal.json.AddCDCFileJson;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.List;
import java.util.Optional;

/** The form of each action that a caller gives. */
final class ActionRules {

    private ActionRules() {}

    static List<Rule> rules() {
        return List.of(
                onInput(
                        "required-fields",
                        "A file action has every field that the specification requires, also those that readers do without.",
                        commit -> commit.givenActions().flatMap(action -> missingField(action).stream())),
                onInput(
                        "valid-unicode",
                        "No text holds half a surrogate pair, which would fail every later checkpoint.",
                        commit -> LoneSurrogates.in(commit.givenActions()).stream()),
                onInput(
                        "txn-unique",
                        "A commit has one `txn` action for an application.",
                        commit -> repeated(
                                        commit.givenActions()
                                                .filter(SetTransaction.class::isInstance)
                                                .map(action -> ((SetTransaction) action).getAppId()),
                                        appId -> appId)
                                .map(appId -> "the commit has a duplicate txn for appId '" + appId + "'")));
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
                : Optional.empty();
    }

    private static Optional<String> describe(String kind, FileAction file, Optional<String> missing) {
        return missing.map(field -> about(file, "the required field " + kind + "." + field + " is missing"));
    }
}
