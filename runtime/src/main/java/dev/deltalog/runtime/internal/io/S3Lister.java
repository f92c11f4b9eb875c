package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.s3a.Listing;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3ListRequest;
import org.apache.hadoop.fs.store.audit.AuditSpan;

/** Adds {@code start-after} to S3A's own listing request, so that its paging, retries and auditing still apply. */
record S3Lister(S3AFileSystem s3a) implements OrderedLister {
    /** It is public, but its return type changed in Hadoop 3.5, so a compiled call would not link with 3.4. */
    private static final Method LIST = Stream.of(Listing.class.getMethods())
            .filter(method -> method.getName().equals("createFileStatusListingIterator"))
            .findFirst()
            .orElseThrow();

    @Override
    public boolean list(Path directory, String firstName, Predicate<FileStatus> visitor) throws IOException {
        try (AuditSpan span = s3a.createSpan("op_list_status", directory.toString(), null)) {
            RemoteIterator<?> entries = entries(directory, request(directory, firstName), span);
            boolean more = true;
            while (more && entries.hasNext()) {
                more = visitor.test((FileStatus) entries.next());
            }
            return true;
        }
    }

    private RemoteIterator<?> entries(Path directory, S3ListRequest request, AuditSpan span) throws IOException {
        PathFilter all = path -> true;
        try {
            return (RemoteIterator<?>) LIST.invoke(
                    s3a.getListing(), directory, request, all, new Listing.AcceptAllButSelfAndS3nDirs(directory), span);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException("Cannot list " + directory, e);
        }
    }

    private S3ListRequest request(Path directory, String firstName) {
        String prefix = directory.isRoot() ? "" : s3a.pathToKey(directory) + "/";
        S3ListRequest whole = s3a.createListObjectsRequest(prefix, "/");
        if (firstName.length() <= 1) {
            return whole;
        }
        // The key is exclusive, so it must sort just before the first name.
        String before = prefix + firstName.substring(0, firstName.length() - 1);
        return S3ListRequest.v2(whole.getV2().toBuilder().startAfter(before).build());
    }
}
