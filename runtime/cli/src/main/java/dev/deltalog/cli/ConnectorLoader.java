package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's Java agent, which lets the class path grow: when Hadoop asks for the file system of a connector that is not
 * there, the launcher supplies its jars. So it does not matter whether a location came from an argument, a setting, a catalog or
 * a log, and a command never has to start again. All classes stay with the JVM's own loader, where they see each other, and where
 * a class data archive works best.
 */
final class ConnectorLoader extends ClassLoader {
    static final String HDFS = "org.apache.hadoop.hdfs.DistributedFileSystem";

    /** For each file system class, the folder in {@code runtime/connectors} whose POM lists its jars. */
    private static final Map<String, String> CONNECTORS = Map.ofEntries(
            Map.entry("org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem", "azure"),
            Map.entry("org.apache.hadoop.fs.azurebfs.SecureAzureBlobFileSystem", "azure"),
            Map.entry("com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem", "gcs"),
            Map.entry(HDFS, "hdfs"),
            Map.entry("org.apache.hadoop.fs.s3a.S3AFileSystem", "s3"));

    static {
        registerAsParallelCapable();
    }

    private final Instrumentation jvm;
    private final String launcher;

    private ConnectorLoader(Instrumentation jvm, String launcher) {
        this.jvm = jvm;
        this.launcher = launcher;
    }

    /** Hadoop looks for a file system's class through the thread's loader. */
    public static void premain(@Nullable String unusedArguments, Instrumentation jvm) {
        Thread.currentThread().setContextClassLoader(new ConnectorLoader(jvm, System.getProperty("deltalog.launcher")));
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String connector = CONNECTORS.get(name);
        if (connector == null) {
            throw new ClassNotFoundException(name);
        }
        fetch(connector);
        return getParent().loadClass(name);
    }

    /** If it fails, the launcher says why on standard error, and lists no jars. */
    private void fetch(String connector) throws ClassNotFoundException {
        ProcessBuilder fetch =
                new ProcessBuilder("sh", launcher, "--connector", connector).redirectError(Redirect.INHERIT);
        try (InputStream jars = fetch.start().getInputStream()) {
            for (String path : new String(jars.readAllBytes(), UTF_8).lines().toList()) {
                try (JarFile jar = new JarFile(path)) {
                    jvm.appendToSystemClassLoaderSearch(jar);
                }
            }
        } catch (IOException e) {
            throw new ClassNotFoundException("cannot run " + launcher, e);
        }
    }
}
