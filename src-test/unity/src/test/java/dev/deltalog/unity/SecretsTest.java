package dev.deltalog.unity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.runtime.unity.UnityTable;
import dev.deltalog.unity.CatalogProxy.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.SynchronousQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tokens and URLs as people give them, and where a secret must not go. The proxy gives every answer here. */
class SecretsTest {
    private static final String TOKEN = "dummy-catalog-token";
    private final String orders = "main.sales.orders";
    private final Configuration own = new Configuration(false);
    private CatalogProxy proxy;
    private UnityCatalog unity;

    @BeforeEach
    void start() throws IOException {
        proxy = new CatalogProxy(null);
        unity = UnityCatalog.at(own, proxy.url()).withToken(TOKEN);
    }

    @AfterEach
    void stop() {
        proxy.close();
    }

    private UnityTable tableAt(String location, String prefix, String credentials) {
        proxy.intercept((request, proceed) -> Answer.ok(
                request.target().contains("credentials")
                        ? "{'storage-credentials':[{'prefix':'%s','config':{%s}}]}".formatted(prefix, credentials)
                        : "{'metadata':{'table-uuid':'1','location':'%s'}}".formatted(location)));
        return unity.table(orders);
    }

    private UnityTable tableAt(String location) {
        return tableAt(
                location,
                location,
                "'azure.sas-token':'sig=1','gcs.oauth-token':'ya29','s3.access-key-id':'k','s3.secret-access-key':'s'");
    }

    @Test
    void eachCloudGetsItsOwnSettings() {
        own.set("fs.azure.sas.token.provider.type", "com.example.Other");

        Configuration azure =
                tableAt("abfss://box@account.dfs.example.invalid/t").configurationToWrite();
        assertThat(azure.get("fs.azure.sas.fixed.token.account.dfs.example.invalid"))
                .isEqualTo("sig=1");
        assertThat(azure.get("fs.azure.sas.token.provider.type")).isNull();
        assertThat(tableAt("gs://bucket/t").configurationToRead().get("fs.gs.auth.access.token.credential"))
                .isEqualTo("ya29");
        assertThatThrownBy(tableAt("s3://bucket/t", "s3://bucket/t", "")::configurationToRead)
                .hasMessageContaining("have no s3.access-key-id");
        assertThat(unity.withOwnCredentials().table(orders).configurationToRead())
                .hasSameSizeAs(own);
        assertThatThrownBy(tableAt("gs://bucket/t", "gs://bucket/table", "")::configurationToRead)
                .hasMessageContaining("None of the catalog's credentials");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://catalog.invalid", "HTTP://127.0.0.1.invalid:8080", "http://localhost.invalid"})
    void neitherTheTokenNorCredentialsLeaveTheMachineInTheClear(String url) {
        assertThat(traceOf(() -> UnityCatalog.at(own, url).withToken(TOKEN).table(orders)))
                .contains("token in the clear", "--allow-http");
        assertThat(traceOf(() -> UnityCatalog.at(own, url).stageTable(orders))).contains("credentials in the clear");
    }

    @ParameterizedTest
    @CsvSource({
        "s3://bucket/t, fs.s3a.endpoint, http://store.invalid",
        "s3://bucket/t, fs.s3a.bucket.bucket.connection.ssl.enabled, false",
        "abfs://box@account.invalid/t, fs.azure.always.use.https, false",
        "gs://bucket/t, fs.gs.storage.root.url, http://store.invalid/"
    })
    void vendedCredentialsGoToAPlainStoreOnlyWithTheOption(String location, String key, String value) {
        own.set(key, value);

        assertThatThrownBy(tableAt(location)::configurationToRead).hasMessageContaining("in the clear");
        assertThat(unity.withPlainHttp().table(orders).configurationToRead().size())
                .isGreaterThan(own.size());
    }

    @Test
    void aServerThatNeverAnswersTimesOut() {
        proxy.intercept((request, proceed) -> new SynchronousQueue<Answer>().take());

        assertThatThrownBy(() -> unity.withTimeout(Duration.ofMillis(20)).table(orders))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("did not answer");
    }

    private static String traceOf(ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isInstanceOf(DeltaLogException.class);
        return ExceptionUtils.getStackTrace(thrown);
    }

    @Test
    void noFailureRepeatsTheToken() {
        // Some gateways repeat the header like this.
        proxy.intercept((request, proceed) ->
                Answer.error(401, "NotAuthorizedException", "Not accepted: " + request.authorization()));
        assertThat(traceOf(() -> unity.withToken("s3cret").table(orders)))
                .contains("401", "Bearer ***", "expired")
                .doesNotContain("s3cret");
        assertThat(traceOf(() -> unity.withToken("s3cret\nX-Other: 1").table(orders)))
                .contains("line break")
                .doesNotContain("s3cret");
        assertThat(traceOf(() -> unity.withToken("").table(orders))).contains("No token was given");
        proxy.intercept((request, proceed) -> new Answer(200, "{\"metadata\": " + TOKEN.replace('-', '_')));
        assertThat(traceOf(() -> unity.table(orders)))
                .contains("is not one of Unity Catalog's")
                .doesNotContain("catalog_token");
        assertThat(unity.toString()).doesNotContain(TOKEN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://me:s3cret@127.0.0.1",
                "http://127.0.0.1/?token=s3cret",
                "s3cret",
                "127.0.0.1:8080/s3cret",
                "http://127.0.0.1/ s3cret"
            })
    void aWrongUrlIsNotRepeated(String url) {
        assertThat(traceOf(() -> UnityCatalog.at(new Configuration(false), url)))
                .contains("https://HOST")
                .doesNotContain("s3cret");
    }

    @Test
    void noRedirectIsFollowed() throws IOException {
        try (CatalogProxy other = new CatalogProxy(null)) {
            for (int status : List.of(301, 302, 303, 307, 308)) {
                proxy.intercept((request, proceed) ->
                        new Answer(status, "", Map.of("Location", other.url() + request.target())));
                assertThat(traceOf(() -> unity.table(orders))).contains("Redirects are not followed");
            }
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void aServerWithoutTheDeltaApiIsNotAMissingTable() {
        proxy.intercept((request, proceed) -> new Answer(404, "Not Found"));
        assertThatThrownBy(() -> unity.table(orders))
                .isNotInstanceOf(TableNotFoundException.class)
                .hasMessageContaining("0.5");
    }
}
