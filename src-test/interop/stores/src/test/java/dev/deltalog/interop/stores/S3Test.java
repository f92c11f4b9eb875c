package dev.deltalog.interop.stores;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.interop.stores.CountingProxy.Fault;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.Clients;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.maintenance.Vacuum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;

@EnabledIfEnvironmentVariable(named = "DELTALOG_S3_ENDPOINT", matches = ".+", disabledReason = "run under .ci/with-s3")
class S3Test extends HttpStoreContract {
    private static final Fault CONFLICT =
            new Fault(409, "<Error><Code>ConditionalRequestConflict</Code><Message>Try again</Message></Error>");

    @Override
    String server() {
        return System.getenv("DELTALOG_S3_ENDPOINT");
    }

    @Override
    Map<String, String> settings(String endpoint) {
        return settings(endpoint, System.getenv("DELTALOG_S3_ACCESS_KEY"), System.getenv("DELTALOG_S3_SECRET_KEY"));
    }

    /** Static credentials, region and endpoint, so that the client looks nowhere else. */
    static Map<String, String> settings(String endpoint, String accessKey, String secretKey) {
        return Map.ofEntries(
                entry("fs.s3a.endpoint", endpoint),
                entry("fs.s3a.endpoint.region", "us-east-1"),
                entry("fs.s3a.path.style.access", "true"),
                entry("fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"),
                entry("fs.s3a.access.key", accessKey),
                entry("fs.s3a.secret.key", secretKey),
                entry("fs.s3a.attempts.maximum", "1"),
                entry("fs.s3a.retry.limit", "1"),
                entry("fs.s3a.retry.interval", "10ms"),
                entry("fs.s3a.multipart.size", "5M"),
                entry("fs.s3a.paging.maximum", String.valueOf(PAGE)));
    }

    @Override
    Path storeRoot() {
        return new Path("s3a://" + System.getenv("DELTALOG_S3_BUCKET") + "/tables");
    }

    @Test
    void aCommitOutlastsARunOfConflicts() {
        DeltaLog log = createTable(newDirectory());
        proxy.inject(publishing(1), 5, CONFLICT);
        long started = System.nanoTime();

        assertThat(append(log, "a")).isEqualTo(1);
        assertThat(Duration.ofNanos(System.nanoTime() - started))
                .as("the pauses")
                .isGreaterThan(Duration.ofMillis(750));
        assertThat(proxy.injected()).isEqualTo(5);
        assertThat(paths(log.snapshot())).containsExactly("a");
    }

    @Test
    void aStoreThatIgnoresTheConditionGetsNoCommit() {
        Configuration ownClient = configuration();
        ownClient.set("fs.s3a.user.agent.prefix", "a client that has not asked yet");
        DeltaLog log = DeltaLog.forTable(ownClient, newDirectory());
        proxy.inject(request -> request.method().equals("PUT"), Integer.MAX_VALUE, Fault.status(200));
        proxy.takeRequests();

        assertThatThrownBy(() -> log.createTable(SCHEMA).commit("CREATE TABLE"))
                .hasMessageContaining("ignores If-None-Match");
        assertThat(proxy.takeRequests())
                .noneMatch(request ->
                        request.method().equals("PUT") && request.target().endsWith(".json"));
    }

    @Test
    void soDoesACheckpoint() {
        DeltaLog log = createTable(newDirectory());
        append(log, "a");
        proxy.inject(
                request -> request.method().equals("PUT") && request.target().contains(".checkpoint."), 2, CONFLICT);
        log.snapshot().checkpoint();

        assertThat(proxy.injected()).isEqualTo(2);
        assertThat(paths(log.snapshot())).containsExactly("a");
        assertThat(text(new Path(log.getLogPath(), "_last_checkpoint"))).contains("\"version\":1");
    }

    @Test
    void aTableDoesNotBorrowTheCredentialsOfAnother() {
        Path root = createTable(newDirectory()).getTableRoot();
        Configuration wrong = configuration();
        wrong.set("fs.s3a.secret.key", "wrong");

        assertThatThrownBy(() -> DeltaLog.forTable(wrong, root).snapshot())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("403");
        assertThat(DeltaLog.forTable(configuration(), root).exists()).isTrue();
    }

    @Test
    void closingAClientSparesTheDefaultChainOfTheSdk() throws Exception {
        Configuration configuration = configuration();
        // No request is sent, so the chain is never asked for credentials.
        configuration.set("fs.s3a.aws.credentials.provider", DefaultCredentialsProvider.class.getName());

        AWSCredentialProviderList sources =
                ((S3AFileSystem) clientOf(configuration)).getS3AInternals().shareCredentials("test");
        sources.close();
        assertThat(sources.size()).isOne();
        Clients.idleFor(Duration.ofMinutes(1));

        assertThat(sources.getRefCount()).as("the list has closed").isNotPositive();
        assertThat(sources.size()).as("what closed with it").isZero();
    }

    @Test
    void vacuumListsPagesOfFilesAndDeletesInBulk() throws IOException {
        Path root = createTable(newDirectory()).getTableRoot();
        for (int i = 0; i < 2 * PAGE; i++) {
            store().putIfAbsent(new Path(root, "day=1/hour=" + i + "/stray"), out -> out.write('a'));
        }
        DeltaLog log = inAMonth(root);
        proxy.takeRequests();

        Vacuum vacuum = Vacuum.plan(log);
        assertThat(proxy.takeRequests())
                .filteredOn(request ->
                        request.target().contains("prefix=") && request.target().contains("day"))
                .hasSizeBetween(2, 3);

        assertThat(vacuum.apply().getDeletedFiles().getCount()).isEqualTo(2 * PAGE);
        assertThat(proxy.takeRequests())
                .filteredOn(request -> request.method().matches("POST|DELETE")
                        && !request.target().contains("/_markers/lease-"))
                .hasSize(1);
        assertThat(Vacuum.plan(log).getFiles().getCount()).isZero();
        assertThat(log.snapshot().getVersion()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPutPassesThroughNoFileThatOthersCanRead(boolean multipart, @TempDir java.nio.file.Path scratch)
            throws IOException {
        Configuration configuration = configuration();
        configuration.unset("fs.s3a.multipart.size");
        configuration.set("fs.s3a.buffer.dir", scratch.resolve("buffers").toString());
        configuration.set("fs.s3a.bucket." + storeRoot().toUri().getHost() + ".fast.upload.buffer", "disk");
        configuration.setBoolean("fs.s3a.multipart.uploads.enabled", multipart);
        Path file = new Path(newDirectory(), "large");
        Store store = Storages.forPath(configuration, file).store();
        store.putIfAbsent(file.suffix("-after-the-probe"), out -> {});
        proxy.takeRequests();

        assertThat(store.putIfAbsent(file, out -> out.write(new byte[9 << 20]))).isTrue();

        assertThat(proxy.takeRequests())
                .filteredOn(request -> request.method().equals("PUT"))
                .hasSize(multipart ? 2 : 1);
        assertThat(store.stat(file).orElseThrow().size()).isEqualTo(9 << 20);
        assertThat(scratch)
                .as("S3A makes its buffer folder with the first file")
                .isEmptyDirectory();
        if (!multipart) {
            String folder = clientOf(configuration).getConf().get("fs.s3a.buffer.dir");
            assertThat(Files.getPosixFilePermissions(java.nio.file.Path.of(folder)))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void symlinkManifestsFollowCommits() {
        DeltaLog log = createTable(newDirectory());
        log.snapshot()
                .newTransaction()
                .setProperty("delta.compatibility.symlinkFormatManifest.enabled", "true")
                .commit("SET TBLPROPERTIES");
        append(log, "a");
        assertThat(text(new Path(log.getTableRoot(), "_symlink_format_manifest/manifest")))
                .isEqualTo(log.getTableRoot() + "/a\n");
        assertThat(LogVerification.of(log).getProblems()).isEmpty();
    }

    @Test
    void theSchemeS3NeedsNoSetting() {
        Path root = new Path(newDirectory().toString().replace("s3a:", "s3:"));
        assertThat(append(createTable(root), "a")).isEqualTo(1);
    }
}
