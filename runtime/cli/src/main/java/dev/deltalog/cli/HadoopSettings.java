package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Builds a command's Hadoop configuration. Options override files, and both override the environment. */
final class HadoopSettings {
    /** S3A's own keys come first, and then what AWS's tools use: variables, a web identity, the profile, the machine's role. */
    private static final String CREDENTIAL_PROVIDERS = String.join(
            ",",
            "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider");

    private static final String ENDPOINT = "fs.s3a.endpoint";

    private final Configuration configuration = new Configuration();
    private final Map<String, String> environment;

    private HadoopSettings(Map<String, String> environment) {
        this.environment = environment;
    }

    static Configuration of(List<File> files, Map<String, String> options, Map<String, String> environment) {
        HadoopSettings settings = new HadoopSettings(environment);
        settings.read(files);
        options.forEach(settings.configuration::set);
        settings.followAws();
        settings.giveUpSooner();
        return settings.configuration;
    }

    private void read(List<File> files) {
        for (File file : files) {
            // Hadoop would silently ignore a missing file.
            if (!file.isFile()) {
                throw new DeltaLogException("there is no settings file " + file);
            }
            configuration.addResource(new Path(file.toURI()));
        }
        try {
            // The first question makes Hadoop parse all files.
            configuration.size();
        } catch (RuntimeException e) {
            String cause = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            throw new DeltaLogException("cannot read the Hadoop settings: " + cause, e);
        }
    }

    private void followAws() {
        setUnlessChosen("fs.s3a.aws.credentials.provider", CREDENTIAL_PROVIDERS);
        variable("AWS_REGION", "AWS_DEFAULT_REGION")
                .ifPresent(region -> setUnlessChosen("fs.s3a.endpoint.region", region));
        boolean ignored = Boolean.parseBoolean(environment.get("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"));
        Optional<String> endpoint = variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
        if (endpoint.isPresent() && !ignored && !isChosen(ENDPOINT)) {
            configuration.set(ENDPOINT, endpoint.get());
            // Few S3-compatible servers have a host name for each bucket.
            setUnlessChosen("fs.s3a.path.style.access", "true");
        }
    }

    /**
     * S3A repeats a request that the SDK has already repeated, which takes minutes if nothing listens. A store that asks
     * us to slow down has a limit of its own, {@code fs.s3a.retry.throttle.limit}, which stays.
     */
    private void giveUpSooner() {
        setUnlessChosen("fs.s3a.attempts.maximum", "2");
        setUnlessChosen("fs.s3a.retry.limit", "2");
        setUnlessChosen("fs.s3a.retry.interval", "250ms");
    }

    /** The first of these that is set to more than blanks. */
    private Optional<String> variable(String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private void setUnlessChosen(String key, String value) {
        if (!isChosen(key)) {
            configuration.set(key, value);
        }
    }

    private boolean isChosen(String key) {
        String[] sources = configuration.getPropertySources(key);
        return sources != null && !List.of(sources).equals(List.of("core-default.xml"));
    }
}
