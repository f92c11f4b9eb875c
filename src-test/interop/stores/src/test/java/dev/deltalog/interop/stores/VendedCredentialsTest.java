package dev.deltalog.interop.stores;

import static dev.deltalog.interop.stores.StoreFixture.append;
import static dev.deltalog.interop.stores.StoreFixture.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.unity.CatalogProxy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Each real connector signs its requests with the credentials that a catalog gave last, and with nothing else. */
class VendedCredentialsTest {
    private final Instant start = Instant.now();
    private final AtomicInteger day = new AtomicInteger();
    private final InstantSource time = () -> start.plus(Duration.ofDays(day.get()));

    @Test
    @EnabledIfEnvironmentVariable(
            named = "DELTALOG_S3_ENDPOINT",
            matches = ".+",
            disabledReason = "run under .ci/with-s3")
    void onS3() throws IOException {
        String key = System.getenv("DELTALOG_S3_SECRET_KEY");
        renewsOn(new S3Test(), secret -> "'s3.access-key-id':'%s','s3.secret-access-key':'%s'".formatted(secret, key));
    }

    /** SeaweedFS takes only session tokens of its own, so this is as far as one gets. */
    @Test
    @EnabledIfEnvironmentVariable(
            named = "DELTALOG_S3_ENDPOINT",
            matches = ".+",
            disabledReason = "run under .ci/with-s3")
    void aSessionTokenIsSentAndItsRefusalRepeatsNoSecret() throws IOException {
        withCatalog(
                new S3Test(),
                secret -> "'s3.access-key-id':'id','s3.secret-access-key':'%s','s3.session-token':'%s'"
                        .formatted(secret, secret),
                (unity, proxy) -> {
                    Throwable refusal = catchThrowable(() -> create(unity));
                    assertThat(ExceptionUtils.getStackTrace(refusal))
                            .contains("403")
                            .doesNotContain(secret());
                    assertSignedWithTodaysSecret(proxy);
                });
    }

    @Test
    void onAzure() throws IOException {
        HierarchicalAzureTest store = new HierarchicalAzureTest();
        try {
            renewsOn(store, secret -> "'azure.sas-token':'sp=racwdl&sig=%s'".formatted(secret));
        } finally {
            store.stop();
        }
    }

    @Test
    void onGcs() throws IOException {
        GcsTest store = new GcsTest();
        try {
            renewsOn(store, secret -> "'gcs.oauth-token':'%s'".formatted(secret));
        } finally {
            store.stop();
        }
    }

    private String secret() {
        return "vended-on-day-" + day.get();
    }

    private static DeltaLog create(UnityCatalog unity) {
        DeltaLog log = unity.table("main.sales.orders").log();
        log.createTable(StoreFixture.SCHEMA).commit("CREATE TABLE");
        return log;
    }

    private void assertSignedWithTodaysSecret(CountingProxy proxy) {
        assertThat(proxy.takeRequests()).isNotEmpty().allMatch(request -> request.carries(secret()));
    }

    private void renewsOn(HttpStoreContract store, Function<String, String> credentials) throws IOException {
        withCatalog(store, credentials, (unity, proxy) -> {
            DeltaLog log = create(unity);
            append(log, "a");
            log.snapshot().checkpoint();
            assertSignedWithTodaysSecret(proxy);

            day.incrementAndGet();
            append(log, "b");

            assertThat(paths(log.snapshot())).containsExactlyInAnyOrder("a", "b");
            assertSignedWithTodaysSecret(proxy);
        });
    }

    private void withCatalog(
            HttpStoreContract store, Function<String, String> credentials, BiConsumer<UnityCatalog, CountingProxy> test)
            throws IOException {
        // The catalog spells S3's scheme without the "a".
        String location = store.storeRoot().toString().replace("s3a:", "s3:") + "/" + UUID.randomUUID();
        try (CountingProxy proxy = new CountingProxy(store.server());
                CatalogProxy server = new CatalogProxy(null)) {
            server.intercept((request, proceed) -> CatalogProxy.Answer.ok(
                    request.target().contains("credentials")
                            ? "{'storage-credentials':[{'prefix':'%s','config':{%s},'expiration-time-ms':%s}]}"
                                    .formatted(
                                            location,
                                            credentials.apply(secret()),
                                            time.instant()
                                                    .plus(Duration.ofHours(1))
                                                    .toEpochMilli())
                            : "{'metadata':{'table-uuid':'1','location':'%s'}}".formatted(location)));
            Configuration configuration = new Configuration();
            store.settings(proxy.endpoint()).forEach(configuration::set);
            test.accept(
                    UnityCatalog.at(configuration, server.url())
                            .withLogOptions(DeltaLogOptions.defaults().withClock(time.withZone(ZoneOffset.UTC))),
                    proxy);
        }
    }
}
