package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.azurebfs.AbfsConfiguration;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.constants.AbfsServiceType;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException;

/** Azure Storage, through ABFS. A rename is atomic only if the account has a hierarchical namespace. */
final class AzureConnector implements Connector {
    @Override
    public List<String> schemes() {
        return List.of("abfs", "abfss");
    }

    @Override
    public String fileSystemClass() {
        return "org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem";
    }

    /** Buffers uploads in memory. An older ABFS copies them to a file that every local user can read. */
    @Override
    public void beforeStart(URI uri, Configuration configuration) {
        configuration.set("fs.azure.data.blocks.buffer", "bytebuffer");
        configuration.setInt("fs.azure.block.upload.active.blocks", Publisher.PARTS_IN_FLIGHT);
    }

    @Override
    public Publisher publisher(FileSystem fileSystem, Path file) throws IOException {
        if (!drives(fileSystem)) {
            return new RenamePublisher(fileSystem);
        }
        // Only a hierarchical account has access control lists.
        boolean hierarchical = fileSystem.hasPathCapability(file, CommonPathCapabilities.FS_ACLS);
        // The client for blobs came with hadoop-azure 3.4.2.
        if (fileSystem.getConf().getClassByNameOrNull("org.apache.hadoop.fs.azurebfs.services.AbfsBlobClient")
                != null) {
            AzureRequests requests = new AzureRequests((AzureBlobFileSystem) fileSystem);
            return hierarchical
                    ? new RenamePublisher(fileSystem, requests::renameOver)
                    : new BlobPublisher(fileSystem, requests);
        }
        if (hierarchical) {
            return new RenamePublisher(fileSystem);
        }
        throw new DeltaLogException("Cannot write " + file + " safely: its account has no"
                + " hierarchical namespace, so a rename is not atomic. Use hadoop-azure 3.4.2 or newer,"
                + " or give DeltaLogOptions an AtomicStore");
    }

    /** ABFS starts from a name only on the DFS endpoint, which a user of the Blob endpoint may not reach. */
    @Override
    public Optional<OrderedLister> lister(FileSystem fileSystem, Path directory) {
        AzureBlobFileSystem abfs = (AzureBlobFileSystem) fileSystem;
        return Connectors.offers(AbfsConfiguration.class, "getFsConfiguredServiceType")
                        && abfs.getAbfsStore().getAbfsConfiguration().getFsConfiguredServiceType()
                                == AbfsServiceType.DFS
                ? Optional.of(new AbfsLister(abfs))
                : Optional.empty();
    }

    @Override
    public int status(Throwable failure) {
        return Connectors.isA(failure, "org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException")
                ? ((AbfsRestOperationException) failure).getStatusCode()
                : 0;
    }
}
