package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.FailureLine;
import dev.deltalog.cli.internal.json.FailureLineJson;
import dev.deltalog.cli.internal.json.TableLine;
import dev.deltalog.cli.internal.json.TableLineJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.maintenance.TableFailure;
import java.util.Optional;
import java.util.function.Supplier;

/** The JSON that the commands for a whole lake share. */
final class LakeLines {
    static final String ROOT = "A directory or a bucket, or catalog.schema in the --catalog.";

    private LakeLines() {}

    /** @param key the table's name in a catalog, or its location */
    static String table(String key, String location) {
        return TableLineJson.toJson(TableLine.builder()
                .location(location)
                .name(Optional.of(key).filter(name -> !name.equals(location)))
                .build());
    }

    static String failure(TableFailure failure) {
        return FailureLineJson.toJson(FailureLine.builder()
                .location(failure.getLocation())
                .kind(failure.getKind().name())
                .error(failure.getError())
                .build());
    }

    static String locationOf(DeltaLog log) {
        return Secrets.hidePasswords(log.getTableRoot().toString());
    }

    /** With {@code --json}, a failure of the whole command is a line of the output too. */
    static <T> T reportingFailure(String location, boolean json, Terminal terminal, Supplier<T> work) {
        try {
            return work.get();
        } catch (DeltaLogException e) {
            if (json) {
                JsonPrinter.print(terminal, failure(TableFailure.of(location, e)));
            }
            throw e;
        }
    }
}
