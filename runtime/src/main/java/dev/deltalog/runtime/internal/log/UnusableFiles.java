package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.text.Log;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * The checkpoints and compactions that a read found to be damaged, and now ignores. The reasons are kept, so that the
 * error can repeat them if the read fails in the end.
 */
public final class UnusableFiles {
    public static final UnusableFiles NONE = new UnusableFiles(Map.of());

    private final Map<String, CorruptLogException> causes;

    private UnusableFiles(Map<String, CorruptLogException> causes) {
        this.causes = causes;
    }

    public UnusableFiles and(TableContext table, StoredFile file, CorruptLogException cause) {
        warn(table.storage(), file.path(), cause);
        Map<String, CorruptLogException> more = new LinkedHashMap<>(causes);
        more.put(file.name(), cause);
        return new UnusableFiles(more);
    }

    boolean contains(StoredFile file) {
        return causes.containsKey(file.name());
    }

    boolean isEmpty() {
        return causes.isEmpty();
    }

    /** Creates an exception that first says why each file was ignored, since that may be the real cause. */
    public CorruptLogException explain(String problem) {
        StringBuilder message = new StringBuilder();
        causes.values().forEach(cause -> message.append(cause.getMessage()).append(". "));
        if (!causes.isEmpty()) {
            message.append(causes.size() == 1 ? "Without that file, " : "Without those files, ");
        }
        message.append(problem);
        CorruptLogException failure = new CorruptLogException(message.toString());
        causes.values().forEach(failure::addSuppressed);
        return failure;
    }

    /** Logs and reports that the read goes on without a file that it could have used. */
    public static void warn(Storage storage, Path file, DeltaLogException cause) {
        storage.reporter().passedOver(file, String.valueOf(cause.getMessage()));
        // The logger is not kept in a field, because starting a logging back end is slow and this is rare.
        Log.of(UnusableFiles.class).warn("Ignoring a log file: {}", cause.getMessage());
    }
}
