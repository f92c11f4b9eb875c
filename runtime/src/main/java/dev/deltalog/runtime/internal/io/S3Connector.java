package dev.deltalog.runtime.internal.io;

import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkServiceException;

/** Amazon S3 and its like, through S3A. */
final class S3Connector implements Connector {
    private static final String PRIVATE_FOLDER = "deltalog.client.buffer.dir";

    @Override
    public List<String> schemes() {
        return List.of("s3a", "s3");
    }

    @Override
    public String fileSystemClass() {
        return "org.apache.hadoop.fs.s3a.S3AFileSystem";
    }

    /**
     * Buffers uploads in memory. By default S3A copies them to a file that every local user can read and that outlives
     * a kill. The bucket's own keys override the general ones.
     */
    @Override
    public void beforeStart(URI uri, Configuration configuration) throws IOException {
        String bucket = "fs.s3a.bucket." + Objects.requireNonNullElse(uri.getHost(), uri.getAuthority()) + ".";
        String multipart = "multipart.uploads.enabled";
        if (configuration.getBoolean(bucket + multipart, configuration.getBoolean("fs.s3a." + multipart, true))) {
            String size = "multipart.size";
            long given = configuration.getLongBytes(
                    bucket + size, configuration.getLongBytes("fs.s3a." + size, S3Publisher.PART_BYTES));
            configuration.setLong(bucket + size, Math.min(given, S3Publisher.PART_BYTES));
            configuration.set(bucket + "fast.upload.buffer", "array");
            configuration.setInt(bucket + "fast.upload.active.blocks", Publisher.PARTS_IN_FLIGHT);
        } else {
            // Without multipart uploads S3A accepts only the disk. Nobody else can enter this folder.
            File folder = Files.createTempDirectory("deltalog-").toFile();
            folder.deleteOnExit();
            configuration.set(bucket + "buffer.dir", folder.getPath());
            configuration.set(PRIVATE_FOLDER, folder.getPath());
        }
    }

    @Override
    public void close(FileSystem fileSystem, Configuration configuration) throws IOException {
        try (fileSystem) {
            if (hasSdk2(fileSystem)) {
                spareDefaultChain((S3AFileSystem) fileSystem);
            }
        } finally {
            if (configuration.get(PRIVATE_FOLDER) != null) {
                var unused = new File(configuration.get(PRIVATE_FOLDER)).delete();
            }
        }
    }

    /** S3A closes its sources of credentials, but the SDK has one default chain for the whole JVM, which must go on. */
    private static void spareDefaultChain(S3AFileSystem s3a) {
        AWSCredentialProviderList sources = s3a.shareCredentials("closing");
        sources.close(); // Gives back only the share that was just taken.
        sources.getProviders().removeIf(DefaultCredentialsProvider.class::isInstance);
    }

    @Override
    public Publisher publisher(FileSystem fileSystem, Path file) {
        return new S3Publisher(fileSystem);
    }

    @Override
    public Optional<OrderedLister> lister(FileSystem fileSystem, Path directory) throws IOException {
        // S3 Express lists in no order, and the first version of the request has no start-after.
        return hasSdk2(fileSystem)
                        && !fileSystem.hasPathCapability(directory, "fs.s3a.capability.s3express.storage")
                        && fileSystem.getConf().getInt("fs.s3a.list.version", 2) != 1
                ? Optional.of(new S3Lister((S3AFileSystem) fileSystem))
                : Optional.empty();
    }

    @Override
    public boolean listsDeep() {
        return true;
    }

    @Override
    public int status(Throwable failure) {
        if (Connectors.isA(failure, "org.apache.hadoop.fs.s3a.RemoteFileChangedException")) {
            return HttpURLConnection.HTTP_PRECON_FAILED;
        }
        return Connectors.isA(failure, "software.amazon.awssdk.core.exception.SdkServiceException")
                ? ((SdkServiceException) failure).statusCode()
                : 0;
    }

    /** Before Hadoop 3.4, S3A is built on another SDK. */
    private static boolean hasSdk2(FileSystem fileSystem) {
        return Connectors.offers(fileSystem.getClass(), "getS3AInternals");
    }
}
