package dev.deltalog.runtime.internal.io;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Has the connectors buffer an upload in memory. By default S3A, and an older ABFS, copy it to a file that every local user can
 * read and that outlives a kill. Google's connector uses memory unless it is told otherwise.
 */
final class UploadBuffers {
    /** S3A allocates a whole part for the smallest file, so its default of 64 MiB is too large. */
    static final int PART_BYTES = 8 << 20;

    /** The parts of one file that are sent at once, while one more is being filled. */
    static final int PARTS_IN_FLIGHT = 2;

    private static final String PRIVATE_FOLDER = "deltalog.client.buffer.dir";

    private UploadBuffers() {}

    static void configureAzure(Configuration configuration) {
        configuration.set("fs.azure.data.blocks.buffer", "bytebuffer");
        configuration.setInt("fs.azure.block.upload.active.blocks", PARTS_IN_FLIGHT);
    }

    /** It sets the bucket's own keys, which override the general ones. */
    static void configureS3(URI uri, Configuration configuration) throws IOException {
        String bucket = "fs.s3a.bucket." + Objects.requireNonNullElse(uri.getHost(), uri.getAuthority()) + ".";
        String multipart = "multipart.uploads.enabled";
        if (configuration.getBoolean(bucket + multipart, configuration.getBoolean("fs.s3a." + multipart, true))) {
            String size = "multipart.size";
            long given =
                    configuration.getLongBytes(bucket + size, configuration.getLongBytes("fs.s3a." + size, PART_BYTES));
            configuration.setLong(bucket + size, Math.min(given, PART_BYTES));
            configuration.set(bucket + "fast.upload.buffer", "array");
            configuration.setInt(bucket + "fast.upload.active.blocks", PARTS_IN_FLIGHT);
        } else {
            // Without multipart uploads S3A accepts only the disk. Nobody else can enter this folder.
            File folder = Files.createTempDirectory("deltalog-").toFile();
            folder.deleteOnExit();
            configuration.set(bucket + "buffer.dir", folder.getPath());
            configuration.set(PRIVATE_FOLDER, folder.getPath());
        }
    }

    /** Deletes the folder of a client that has closed, if it had one. */
    static void release(@Nullable Configuration configuration) {
        if (configuration != null && configuration.get(PRIVATE_FOLDER) != null) {
            var unused = new File(configuration.get(PRIVATE_FOLDER)).delete();
        }
    }
}
