package dev.deltalog.unity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.unity.CatalogProxy.Answer;
import dev.deltalog.unity.CatalogProxy.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a catalog of its own in the real server that {@code .ci/with-unity} has started, reached through a proxy. */
public abstract class WithCatalogServer {
    protected static final String TOKEN = System.getenv("DELTALOG_UNITY_TOKEN");
    protected static final boolean ALLOWS_MAINTENANCE = !"0.6.0".equals(System.getenv("DELTALOG_UNITY_VERSION"));
    protected static final StructType SCHEMA = StructType.of(StructField.of("id", PrimitiveType.LONG));

    protected final String catalog = "c" + UUID.randomUUID().toString().replace("-", "");
    protected final String orders = catalog + ".sales.orders";

    @TempDir
    protected Path folder;

    protected CatalogProxy proxy;
    protected UnityCatalog unity;

    @BeforeEach
    final void start() throws IOException {
        assumeTrue(TOKEN != null, "run under .ci/with-unity");
        proxy = new CatalogProxy(System.getenv("DELTALOG_UNITY_URL"));
        unity = UnityCatalog.at(new Configuration(false), proxy.url()).withToken(TOKEN);
        administer("POST", "/catalogs", "{'name':'%s'}".formatted(catalog));
        administer("POST", "/schemas", "{'name':'sales','catalog_name':'%s'}".formatted(catalog));
    }

    @AfterEach
    final void stop() {
        if (proxy != null) {
            proxy.close();
        }
    }

    /** Calls the server's own API, past the proxy. In the body, single quotes stand for double ones. */
    protected final JsonNode administer(String method, String path, String body) {
        Answer answer = proxy.forward(new Request(
                method,
                "/api/2.1/unity-catalog" + path,
                "Bearer " + TOKEN,
                body.strip().replace('\'', '"')));
        assertThat(answer.status()).as(answer.body()).isBetween(200, 299);
        return assertDoesNotThrow(
                () -> new ObjectMapper().readTree(answer.body().startsWith("{") ? answer.body() : "{}"));
    }

    /** What the Delta API says of the table of orders. */
    protected final JsonNode loadOrders() {
        return administer("GET", "/delta/v1/catalogs/" + catalog + "/schemas/sales/tables/orders", "");
    }

    protected final Map<String, String> entryProperties() {
        Map<String, String> properties = new HashMap<>();
        loadOrders()
                .at("/metadata/properties")
                .properties()
                .forEach(
                        entry -> properties.put(entry.getKey(), entry.getValue().asText()));
        return properties;
    }

    protected final void addExternalOrders(String location, String properties) {
        administer("POST", "/tables", """
                {'name':'orders','catalog_name':'%s','schema_name':'sales','table_type':'EXTERNAL','data_source_format':'DELTA',
                 'storage_location':'%s','properties':%s,'columns':[{'name':'id','type_text':'bigint','type_name':'LONG','position':0,
                 'nullable':true,'type_json':'{\\'name\\':\\'id\\',\\'type\\':\\'long\\',\\'nullable\\':true,\\'metadata\\':{}}'}]}
                """.formatted(catalog, location, properties));
    }

    protected final DeltaLog createOrders() {
        unity.stageTable(orders).create(SCHEMA).commit("CREATE TABLE");
        return unity.table(orders).log();
    }

    protected static AddFile file(String path) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of())
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .stats("{\"numRecords\":5,\"minValues\":{\"id\":1},\"maxValues\":{\"id\":5},\"nullCount\":{\"id\":0}}")
                .build();
    }

    protected static CommitResult append(DeltaLog log, String path) {
        return log.snapshot().newTransaction().add(file(path)).commit("WRITE");
    }

    protected static List<String> paths(DeltaLog log) {
        return log.snapshot().files().map(AddFile::getPath).sorted().toList();
    }
}
