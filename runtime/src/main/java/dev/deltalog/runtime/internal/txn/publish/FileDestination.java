package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The first file to take a version's name wins. */
public record FileDestination(ReadSnapshot base) implements CommitDestination {
    @Override
    public long latestVersion() {
        return base.verify(LogListing.from(base.table(), Math.max(0, base.version())));
    }

    @Override
    public @Nullable WinningCommit read(long version) {
        return WinningCommit.read(
                base.table(), version, FileNames.deltaFile(base.table().logPath(), version));
    }

    @Override
    public boolean put(CommitAttempt attempt) throws IOException {
        TableContext table = base.table();
        return table.storage()
                .store()
                .putIfAbsent(FileNames.deltaFile(table.logPath(), attempt.version()), attempt::writeTo);
    }

    @Override
    public boolean isFinal(Exception failure) {
        return "file".equals(base.table().root().toUri().getScheme())
                || failure instanceof AccessDeniedException
                || failure instanceof AccessControlException;
    }
}
