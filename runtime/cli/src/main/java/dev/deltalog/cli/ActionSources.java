package dev.deltalog.cli;

import dev.deltalog.model.ActionReader;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogFileActions;
import dev.deltalog.runtime.VersionNotFoundException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Opens the sources of actions: a log file, standard input or a range of commits. */
final class ActionSources {
    private ActionSources() {}

    /** Whether the argument names one file or standard input, and not a table. */
    static boolean isFile(String source) {
        File local = new File(source);
        return source.equals("-")
                || (local.exists() ? !local.isDirectory() : source.endsWith(".json") || source.endsWith(".parquet"));
    }

    static Stream<SingleAction> file(String source, Configuration configuration, Terminal terminal) {
        if (source.equals("-")) {
            return ActionReader.of(terminal.in(), "standard input").stream();
        }
        File local = new File(source);
        if (local.isFile() || !local.exists()) {
            return LogFileActions.read(configuration, local.exists() ? new Path(local.toURI()) : new Path(source));
        }
        try {
            // This may be a pipe, such as one from a shell's process substitution.
            return ActionReader.of(new FileInputStream(local), source).stream();
        } catch (FileNotFoundException e) {
            throw new DeltaLogException("cannot read " + e.getMessage(), e);
        }
    }

    /** The commits of a range. Without a start, it begins at the oldest commit that clean-up has left. */
    static Stream<Commit> commits(DeltaLog log, Optional<Long> from, Optional<Long> to) {
        try {
            return to.isPresent() ? log.changes(from.orElse(0L), to.get()) : log.changes(from.orElse(0L));
        } catch (VersionNotFoundException e) {
            if (from.isPresent() || e.getEarliestVersion() > e.getLatestVersion()) {
                throw e;
            }
            return commits(log, Optional.of(Math.min(e.getEarliestVersion(), to.orElse(Long.MAX_VALUE))), to);
        }
    }
}
