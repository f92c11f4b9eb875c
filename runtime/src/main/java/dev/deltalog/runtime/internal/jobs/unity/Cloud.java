package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.jobs.unity.messages.StorageCredential;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The stores for which the catalog gives credentials, and the settings that hand those to Hadoop's connectors. */
enum Cloud {
    S3("s3", "s3a") {
        @Override
        String endpoint(URI table, Configuration settings) {
            UnaryOperator<String> setting = key -> settings.getTrimmed(
                    "fs.s3a.bucket." + table.getAuthority() + "." + key, settings.getTrimmed("fs.s3a." + key, ""));
            // Where S3A sets no endpoint, the AWS SDK takes its own.
            String endpoint = Stream.of(
                            setting.apply("endpoint"),
                            System.getProperty("aws.endpointUrlS3"),
                            System.getenv("AWS_ENDPOINT_URL_S3"),
                            System.getProperty("aws.endpointUrl"),
                            System.getenv("AWS_ENDPOINT_URL"))
                    .filter(url -> url != null && !url.isEmpty())
                    .findFirst()
                    .orElse("");
            return endpoint.contains("://")
                            || !setting.apply("connection.ssl.enabled").equalsIgnoreCase("false")
                    ? endpoint
                    : "http://" + (endpoint.isEmpty() ? "s3.amazonaws.com" : endpoint);
        }

        @Override
        StringMap settings(URI table, StorageCredential credential) {
            // A bucket's own settings win over the general ones, and leave other buckets alone.
            String bucket = "fs.s3a.bucket." + table.getAuthority() + ".";
            String session = Objects.requireNonNullElse(credential.getConfig().get("s3.session-token"), "");
            return StringMap.of(
                    bucket + "aws.credentials.provider",
                    "org.apache.hadoop.fs.s3a." + (session.isEmpty() ? "Simple" : "Temporary")
                            + "AWSCredentialsProvider",
                    bucket + "access.key",
                    secret(credential, "s3.access-key-id"),
                    bucket + "secret.key",
                    secret(credential, "s3.secret-access-key"),
                    bucket + "session.token",
                    session);
        }
    },
    AZURE("abfs", "abfss") {
        @Override
        String endpoint(URI table, Configuration settings) {
            UnaryOperator<String> setting =
                    key -> settings.getTrimmed(key + "." + table.getHost(), settings.getTrimmed(key, ""));
            String host = setting.apply("fs.azure.abfs.endpoint");
            boolean isPlain = table.getScheme().equals("abfs")
                    && setting.apply("fs.azure.always.use.https").equalsIgnoreCase("false");
            return (isPlain ? "http://" : "https://") + (host.isEmpty() ? table.getHost() : host);
        }

        @Override
        StringMap settings(URI table, StorageCredential credential) {
            String account = "." + table.getHost();
            return StringMap.of(
                    "fs.azure.account.auth.type" + account,
                    "SAS",
                    "fs.azure.sas.fixed.token" + account,
                    secret(credential, "azure.sas-token"),
                    "fs.azure.sas.token.provider.type",
                    null,
                    "fs.azure.sas.token.provider.type" + account,
                    null);
        }

        @Override
        StringMap defaults() {
            // A table's token may not ask about the container. The catalog takes only hierarchical accounts.
            return StringMap.of("fs.azure.account.hns.enabled", "true");
        }
    },
    GCS("gs") {
        @Override
        String endpoint(URI table, Configuration settings) {
            return settings.getTrimmed("fs.gs.storage.root.url", "");
        }

        @Override
        StringMap settings(URI table, StorageCredential credential) {
            // The provider is named as text, because its class loads only beside the connector.
            return StringMap.of(
                    "fs.gs.auth.type",
                    "ACCESS_TOKEN_PROVIDER",
                    "fs.gs.auth.access.token.provider",
                    Cloud.class.getPackageName() + ".GcsTokenProvider",
                    GCS_TOKEN,
                    secret(credential, "gcs.oauth-token"));
        }

        @Override
        StringMap defaults() {
            // That check looks at the directories above the table, which a table's token may not.
            return StringMap.of("fs.gs.create.items.conflict.check.enable", "false");
        }
    };

    /** The ending makes Hadoop hide the value when it prints a configuration. */
    static final String GCS_TOKEN = "fs.gs.auth.access.token.credential";

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> schemes;

    Cloud(String... schemes) {
        this.schemes = List.of(schemes);
    }

    static Optional<Cloud> of(URI table) {
        return Stream.of(values())
                .filter(cloud -> cloud.schemes.contains(String.valueOf(table.getScheme())))
                .findFirst();
    }

    /** The URL that the connector sends the credentials to. It may be empty for the cloud's own, which has TLS. */
    abstract String endpoint(URI table, Configuration settings);

    /** A null value unsets the caller's. */
    abstract StringMap settings(URI table, StorageCredential credential);

    /** What such credentials need, unless the caller has decided otherwise. */
    StringMap defaults() {
        return StringMap.of();
    }

    private static String secret(StorageCredential credential, String key) {
        String value = credential.getConfig().get(key);
        if (value == null || value.isEmpty()) {
            throw new DeltaLogException("The catalog's credentials for " + credential.getPrefix() + " have no " + key);
        }
        return value;
    }
}
