package dev.deltalog.runtime.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RemoteIterator;

/** Adds {@code start-after} to S3A's own listing request, so that its paging, retries and auditing still apply. */
record S3Lister(FileSystem fileSystem, Class<?> requestBuilder) implements OrderedLister {
    static final String CONNECTOR = "org.apache.hadoop.fs.s3a.S3AFileSystem";

    static Optional<OrderedLister> of(FileSystem fileSystem, Path directory)
            throws IOException, ReflectiveOperationException {
        // S3 Express lists in no order, and the first version of the request has no start-after.
        if (fileSystem.hasPathCapability(directory, "fs.s3a.capability.s3express.storage")
                || fileSystem.getConf().getInt("fs.s3a.list.version", 2) == 1) {
            return Optional.empty();
        }
        // Before Hadoop 3.4, S3A is built on another SDK, and lacks this method.
        Reflection.call(fileSystem, "getS3AInternals");
        return Optional.of(new S3Lister(
                fileSystem,
                Reflection.type(fileSystem, "software.amazon.awssdk.services.s3.model.ListObjectsV2Request$Builder")));
    }

    @Override
    public boolean list(Path directory, String firstName, Predicate<FileStatus> visitor)
            throws IOException, ReflectiveOperationException {
        try (Closeable span =
                (Closeable) Reflection.call(fileSystem, "createSpan", "op_list_status", directory.toString(), null)) {
            RemoteIterator<?> entries = (RemoteIterator<?>) Reflection.call(
                    Reflection.call(fileSystem, "getListing"),
                    "createFileStatusListingIterator",
                    directory,
                    request(directory, firstName),
                    (PathFilter) path -> true,
                    Reflection.create(
                            Reflection.type(fileSystem, "org.apache.hadoop.fs.s3a.Listing$AcceptAllButSelfAndS3nDirs"),
                            directory),
                    span);
            boolean more = true;
            while (more && entries.hasNext()) {
                more = visitor.test((FileStatus) entries.next());
            }
            return true;
        } catch (InvocationTargetException e) {
            // S3A has tried the request again already, and a whole listing would fare no better.
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e;
        }
    }

    private Object request(Path directory, String firstName) throws ReflectiveOperationException {
        String prefix = directory.isRoot() ? "" : Reflection.call(fileSystem, "pathToKey", directory) + "/";
        Object whole = Reflection.call(fileSystem, "createListObjectsRequest", prefix, "/");
        if (firstName.length() <= 1) {
            return whole;
        }
        Object builder = Reflection.call(Reflection.call(whole, "getV2"), "toBuilder");
        // The key is exclusive, so it must sort just before the first name.
        Reflection.callAs(
                requestBuilder, builder, "startAfter", prefix + firstName.substring(0, firstName.length() - 1));
        return Reflection.callAs(whole.getClass(), null, "v2", Reflection.callAs(requestBuilder, builder, "build"));
    }
}
