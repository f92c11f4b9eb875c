package dev.deltalog.runtime.internal.commit;

import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.segment.LogListing;
import dev.deltalog.runtime.internal.segment.Table;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The first file to take a version's name wins. */
record FileDestination(Base base) implements Destination {
    @Override
    public long latestVersion() {
        return base.verify(LogListing.from(base.table(), Math.max(0, base.version())));
    }

    @Override
    public @Nullable Winner read(long version) {
        return Winner.read(
                base.table(), version, FileNames.deltaFile(base.table().logPath(), version));
    }

    @Override
    public boolean put(Attempt attempt) throws IOException {
        Table table = base.table();
        return table.storage().putIfAbsent(FileNames.deltaFile(table.logPath(), attempt.version()), attempt::writeTo);
    }

    @Override
    public boolean isFinal(Exception failure) {
        return "file".equals(base.table().root().toUri().getScheme())
                || failure instanceof AccessDeniedException
                || failure instanceof AccessControlException;
    }
}
