package dev.deltalog.unity;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.runtime.unity.UnityTable;
import dev.deltalog.unity.CatalogProxy.Answer;
import dev.deltalog.unity.CatalogProxy.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CredentialsTest extends WithCatalogServer {
    private static final long HOUR = 3_600_000;

    private final Configuration own = new Configuration(false);

    @BeforeEach
    void keepManagedTablesInABucket() throws IOException {
        GuardedBucket.NOW.set(System.currentTimeMillis());
        pass(0);
        administer("DELETE", "/schemas/" + catalog + ".sales", "");
        administer(
                "POST",
                "/credentials",
                "{'name':'%s','purpose':'STORAGE','aws_iam_role':{'role_arn':'unused'}}".formatted(catalog));
        administer(
                "POST",
                "/external-locations",
                "{'name':'%s','url':'s3://bucket%s','credential_name':'%s'}".formatted(catalog, folder, catalog));
        administer(
                "POST",
                "/schemas",
                "{'name':'sales','catalog_name':'%s','storage_root':'s3://bucket%s'}".formatted(catalog, folder));
        // A schema's root needs an external location. Without one, the server makes keys by the bucket's settings, and
        // not through AWS.
        administer("DELETE", "/external-locations/" + catalog + "?force=true", "");
        own.set("fs.s3.impl", GuardedBucket.class.getName());
        InstantSource time = () -> Instant.ofEpochMilli(GuardedBucket.NOW.get());
        unity = UnityCatalog.at(own, proxy.url())
                .withToken(TOKEN)
                .withLogOptions(DeltaLogOptions.defaults()
                        .withClock(time.withZone(ZoneOffset.UTC))
                        .withAtomicStore(GuardedBucket::putIfAbsent));
    }

    /** Moves the clock of the bucket, and that of the server's maker of keys. */
    private static void pass(long millis) throws IOException {
        Files.writeString(
                Path.of(System.getenv("DELTALOG_UNITY_HOME"), "clock"),
                Long.toString(GuardedBucket.NOW.addAndGet(millis)));
    }

    private List<String> asked() {
        return proxy.requests.stream()
                .map(Request::target)
                .filter(target -> target.contains("operation="))
                .map(target -> target.replaceFirst(".*=", ""))
                .toList();
    }

    @Test
    void keysOnlyReadUntilSomethingWritesAndAreRenewedInTime() throws IOException {
        DeltaLog log = createOrders();
        assertThat(paths(log)).isEmpty();
        assertThat(asked()).containsExactly("READ");

        append(log, "a");
        pass(HOUR * 54 / 60);
        append(log, "b");
        assertThat(asked()).containsExactly("READ", "READ_WRITE");

        Snapshot old = log.snapshot();
        pass(HOUR * 2 / 60);
        append(log, "c");
        pass(HOUR * 24);
        assertThat(old.files()).hasSize(2);
        assertThat(asked()).containsExactly("READ", "READ_WRITE", "READ_WRITE", "READ_WRITE");
        assertThat(own.get("fs.s3a.bucket.bucket.secret.key")).isNull();
    }

    @Test
    void aTableThatTakesLongToCreateRenewsByItsId() throws IOException {
        Transaction creation = unity.stageTable(orders).create(SCHEMA);
        pass(2 * HOUR);
        CommitResult created = creation.commit("CREATE TABLE");
        pass(2 * HOUR);

        assertThat(created.snapshot().getVersion()).isZero();
        assertThat(proxy.requests)
                .filteredOn(request -> request.target().contains("/staging-tables/"))
                .hasSize(2);
        assertThat(asked()).containsExactly("READ_WRITE");
    }

    @Test
    void keysAreUsedToTheirEndIfTheCatalogIsDown() throws IOException {
        append(createOrders(), "a");
        UnityTable table = unity.table(orders);
        Configuration settings = table.configurationToRead();
        ScanSplit split = table.log().snapshot().scan().splits().get(0);
        proxy.intercept((request, proceed) -> new Answer(503, ""));

        pass(HOUR * 57 / 60);
        assertThat(split.files(settings)).hasSize(1);
        pass(HOUR);
        assertThatThrownBy(() -> split.files(settings).count())
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("credentials", "503");
    }

    @Test
    void aReaderWhoMayNotWriteIsToldSo() throws IOException {
        DeltaLog log = createOrders();
        proxy.intercept(
                (request, proceed) -> request.target().endsWith("READ_WRITE") ? new Answer(403, "") : proceed.get());

        assertThatThrownBy(() -> append(log, "a"))
                .isNotInstanceOf(CommitOutcomeUnknownException.class)
                .hasMessageContaining("credentials to write " + orders);
        assertThat(paths(log)).isEmpty();
    }

    @Test
    void aSplitCarriesNoSecretAndReadsWithRenewedKeys() throws IOException {
        append(createOrders(), "a");
        UnityTable table = unity.table(orders);
        Configuration settings = table.configurationToRead();
        ScanSplit split = table.log().snapshot().scan().splits().get(0);

        assertThat(List.of(
                                new String(SerializationUtils.serialize(split), ISO_8859_1),
                                split,
                                table,
                                table.log(),
                                settings)
                        .toString())
                .doesNotContain("secret-READ", "session", TOKEN);
        pass(2 * HOUR);
        assertThat(split.files(settings)).hasSize(1);
    }
}
