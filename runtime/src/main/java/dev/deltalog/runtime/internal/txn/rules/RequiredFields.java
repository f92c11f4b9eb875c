package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.internal.json.AddCDCFileJson;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.runtime.InvalidCommitException;
import java.util.Optional;

/** Readers do without some fields that the specification requires, because Spark does. A commit must have them. */
public final class RequiredFields {
    private RequiredFields() {}

    /** Refuses a file action that was parsed from JSON which lacked such a field. */
    public static void check(Action action) {
        if (action instanceof AddFile add) {
            refuse("add", add, AddFileJson.missingField(add));
        } else if (action instanceof RemoveFile remove) {
            refuse("remove", remove, RemoveFileJson.missingField(remove));
        } else if (action instanceof AddCDCFile changeFile) {
            refuse("cdc", changeFile, AddCDCFileJson.missingField(changeFile));
        }
    }

    private static void refuse(String kind, FileAction file, Optional<String> missing) {
        if (missing.isPresent()) {
            throw new InvalidCommitException("Cannot commit " + kind + " '" + file.getPath() + "': the required field "
                    + kind + "." + missing.get() + " is missing");
        }
    }
}
