package dev.deltalog.runtime.internal.io;

import com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Google Cloud Storage, through Google's connector. */
final class GcsConnector implements Connector {
    private static final String GCS_SETTING = "fs.gs.impl";
    private static final String HADOOP_GCS = "org.apache.hadoop.fs.gs.GoogleHadoopFileSystem";

    @Override
    public List<String> schemes() {
        return List.of("gs");
    }

    @Override
    public String fileSystemClass() {
        return "com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem";
    }

    /** The defaults of Hadoop 3.5 name a connector of its own, and have sizes like {@code 64m} that Google's refuses. */
    @Override
    public void beforeLookup(Configuration configuration) {
        if (HADOOP_GCS.equals(configuration.getTrimmed(GCS_SETTING))
                && configuration.getClassByNameOrNull(HADOOP_GCS) == null) {
            // A key that is only unset comes back when Hadoop reloads its defaults, as it does on meeting the HDFS
            // client.
            configuration.set(GCS_SETTING, fileSystemClass());
        }
        for (String size : configuration
                .getValByRegex("^fs\\.gs\\..*\\.(size|seek\\.limit)$")
                .keySet()) {
            configuration.setLong(size, configuration.getLongBytes(size, 0));
        }
    }

    @Override
    public Publisher publisher(FileSystem fileSystem, Path file) {
        return new GcsPublisher(fileSystem);
    }

    @Override
    public Optional<OrderedLister> lister(FileSystem fileSystem, Path directory) {
        return Connectors.offers(fileSystem.getClass(), "listStatusStartingFrom")
                ? Optional.of(new GcsLister((GoogleHadoopFileSystem) fileSystem))
                : Optional.empty();
    }
}
