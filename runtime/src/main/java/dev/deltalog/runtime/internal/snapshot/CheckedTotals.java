package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Compares a complete list of live files with the checksum. Nothing else shows a commit cut at the end of a line. */
final class CheckedTotals implements Batches<AddFile> {
    private final Batches<AddFile> files;
    private final VersionChecksum expected;
    private final Path checksumFile;
    private long count;
    private long bytes;

    CheckedTotals(Batches<AddFile> files, VersionChecksum expected, Path checksumFile) {
        this.files = files;
        this.expected = expected;
        this.checksumFile = checksumFile;
    }

    @Override
    public @Nullable List<AddFile> next() {
        List<AddFile> batch = files.next();
        if (batch != null) {
            count += batch.size();
            for (AddFile file : batch) {
                bytes += file.getSize();
            }
        } else if (count != expected.getNumFiles() || bytes != expected.getTableSizeBytes()) {
            throw new CorruptLogException("the log gives " + count + " files of " + bytes + " bytes, but the checksum "
                    + checksumFile + " records " + expected.getNumFiles() + " files of " + expected.getTableSizeBytes()
                    + " bytes. A log file was truncated or changed, or the checksum is wrong: verify the table");
        }
        return batch;
    }

    @Override
    public void close() {
        files.close();
    }
}
