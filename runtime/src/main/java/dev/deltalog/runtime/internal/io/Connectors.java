package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.ReflectionUtils;

/** Starts and stops the Hadoop connector for a scheme. */
final class Connectors {
    private static final String GCS_SETTING = "fs.gs.impl";
    private static final String HADOOP_GCS = "org.apache.hadoop.fs.gs.GoogleHadoopFileSystem";

    private static final String AWS_DEFAULT_CHAIN =
            "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider";

    /** For the schemes that Hadoop does not know by itself. */
    private static final Map<String, String> USUAL = Map.of(
            "s3", S3Lister.CONNECTOR,
            "gs", GcsLister.CONNECTOR);

    private Connectors() {}

    /** A new client that is not in Hadoop's cache, so that nobody else uses or closes it. */
    static FileSystem connect(URI uri, Configuration settings) throws IOException {
        Configuration configuration = new Configuration(settings);
        if (uri.getScheme().equals("gs")) {
            admitGooglesConnector(configuration);
        }
        FileSystem fileSystem = ReflectionUtils.newInstance(classOf(uri.getScheme(), configuration), configuration);
        try {
            if (Reflection.isInstance(fileSystem, S3Lister.CONNECTOR)) {
                UploadBuffers.configureS3(uri, configuration);
            } else if (Reflection.isInstance(fileSystem, AbfsLister.CONNECTOR)) {
                UploadBuffers.configureAzure(configuration);
            }
            fileSystem.initialize(uri, configuration);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeStream(fileSystem);
            UploadBuffers.release(configuration);
            throw e;
        }
        return withoutSideFiles(fileSystem);
    }

    static void disconnect(FileSystem fileSystem) {
        try (fileSystem) {
            if (Reflection.isInstance(fileSystem, S3Lister.CONNECTOR)) {
                spareDefaultChain(fileSystem);
            }
        } catch (IOException | ReflectiveOperationException | RuntimeException e) {
            Log.of(Connectors.class).warn("Could not close the client of {} cleanly", fileSystem.getUri(), e);
        }
        UploadBuffers.release(fileSystem.getConf());
    }

    /** S3A closes its sources of credentials, but the SDK has one default chain for the whole JVM, which must go on. */
    private static void spareDefaultChain(FileSystem s3a) throws ReflectiveOperationException {
        Object sources = Reflection.call(s3a, "shareCredentials", "closing");
        Reflection.call(sources, "close"); // Gives back only the share that was just taken.
        ((List<?>) Reflection.callHidden(sources, "getProviders"))
                .removeIf(source -> Reflection.isInstance(source, AWS_DEFAULT_CHAIN));
    }

    private static Class<? extends FileSystem> classOf(String scheme, Configuration configuration) throws IOException {
        try {
            return FileSystem.getFileSystemClass(scheme, configuration);
        } catch (UnsupportedFileSystemException e) {
            if (!USUAL.containsKey(scheme)) {
                throw e;
            }
            configuration.set("fs." + scheme + ".impl", USUAL.get(scheme));
            return FileSystem.getFileSystemClass(scheme, configuration);
        }
    }

    /** The defaults of Hadoop 3.5 name a connector of its own, and have sizes like {@code 64m} that Google's refuses. */
    private static void admitGooglesConnector(Configuration configuration) {
        if (HADOOP_GCS.equals(configuration.getTrimmed(GCS_SETTING))
                && configuration.getClassByNameOrNull(HADOOP_GCS) == null) {
            configuration.unset(GCS_SETTING);
        }
        for (String size : configuration
                .getValByRegex("^fs\\.gs\\..*\\.(size|seek\\.limit)$")
                .keySet()) {
            configuration.setLong(size, configuration.getLongBytes(size, 0));
        }
    }

    /** Turns off Hadoop's {@code .name.crc} files, which become stale when a file is linked or replaced directly. */
    private static FileSystem withoutSideFiles(FileSystem fileSystem) {
        if (fileSystem instanceof ChecksumFileSystem checksummed) {
            if (fileSystem.getClass() == LocalFileSystem.class) {
                return checksummed.getRawFileSystem();
            }
            // A subclass is kept for its overrides.
            fileSystem.setVerifyChecksum(false);
            fileSystem.setWriteChecksum(false);
        }
        return fileSystem;
    }
}
