package com.example.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deltalog.model.Action;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.runtime.follow.FollowOffset;
import java.io.File;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DayOfWeek;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Calls the running service. The samples of every public value come from the checkout that {@code -Ddeltalog.root} names. */
class OrdersServiceTest {
    private static final String ROOT = System.getProperty("deltalog.root", "../..");
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final SchemaRegistry VALIDATORS =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private static Map<Class<?>, List<String>> samples;
    private static ConfigurableApplicationContext service;
    private static JsonNode api;

    @RestController
    @RequestMapping("/dev.deltalog.model.OpenEnum")
    static class Days extends Echo<OpenEnum<DayOfWeek>> {}

    @BeforeAll
    static void start() throws Exception {
        // SampleFileTest writes it, as part of the project's own `mvn verify`.
        samples = MAPPER.readValue(new File(ROOT, "src-test/suites/target/samples.json"), new TypeReference<>() {});
        service = new SpringApplicationBuilder(OrdersService.class, Days.class)
                .initializers(context -> samples.keySet()
                        .forEach(type -> ((GenericApplicationContext) context).registerBean(Echo.of(type))))
                .run(
                        "--server.port=0",
                        "--table=" + new File(ROOT, "docs/examples/orders").getCanonicalPath(),
                        "--logging.level.root=warn");
        api = MAPPER.readTree(get("/v3/api-docs"));
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    static Set<Class<?>> types() {
        return samples.keySet();
    }

    @Test
    void servesTheTable() throws Exception {
        assertThat(get("/definition")).startsWith("[{\"protocol\":{").contains("},{\"metaData\":{");
        assertThat(get("/protocol")).startsWith("{\"protocol\":{");
        assertThat(get("/files?where=true")).startsWith("[{\"path\":");
        assertThat(get("/files?where=false")).isEqualTo("[]");
        assertThat(send(request("/files?where=id+%3E")).statusCode()).isEqualTo(400);
    }

    @ParameterizedTest
    @MethodSource("types")
    void acceptsAndReturnsEachValueAsDescribed(Class<?> type) throws Exception {
        List<String> values = samples.get(type);
        String path = "/" + type.getName();

        assertEchoed(path + "/one", values.get(0));
        assertEchoed(path + "/later", values.get(values.size() - 1));
        assertEchoed(path + "/list", "[" + String.join(",", values) + "]");
    }

    @Test
    void acceptsAndReturnsAnOpenEnum() throws Exception {
        assertEchoed("/dev.deltalog.model.OpenEnum/list", "[{\"known\":\"MONDAY\"},{\"unknownName\":\"Someday\"}]");
    }

    /** A validator lets any field pass that a schema does not name, and any optional field that is never written. */
    @ParameterizedTest
    @MethodSource("types")
    void describesTheFieldsOnTheWireAndNoOthers(Class<?> type) throws Exception {
        JsonNode schema = response("/" + type.getName() + "/one");
        JsonNode component =
                schema.has("$ref") ? api.at(schema.get("$ref").asText().substring(1)) : schema;
        Set<String> described = new HashSet<>();
        component.path("properties").fieldNames().forEachRemaining(described::add);
        Set<String> written = new HashSet<>();
        for (String json : samples.get(type)) {
            Object value = MAPPER.readValue(json, type);
            Object object = type.isInterface() && value instanceof Action action ? action.wrap() : value;
            Set<String> unknown = object instanceof Extensible extensible
                    ? extensible.getUnknownFields().names()
                    : Set.of();
            MAPPER.readTree(json).fieldNames().forEachRemaining(name -> {
                if (!unknown.contains(name)) {
                    written.add(name);
                }
            });
        }

        if (type == JsonValue.class || component.has("additionalProperties") || component.has("oneOf")) {
            assertThat(described).isEmpty();
        } else {
            assertThat(component.has("type")).isTrue();
            assertThat(described)
                    .as("the fields of %s, each of which some sample must have", type)
                    .containsExactlyInAnyOrderElementsOf(written);
        }
    }

    @Test
    void describesTheTypesOfFields() {
        JsonNode schemas = api.at("/components/schemas");

        assertThat(schemas.at("/CommitInfo/properties/isBlindAppend/type").asText())
                .isEqualTo("boolean");
        assertThat(schemas.at("/AddFile/properties/size/format").asText()).isEqualTo("int64");
        assertThat(schemas.at("/Action/properties/add/$ref").asText()).endsWith("/AddFile");
        assertThat(schemas.findValues("unknownFields")).isEmpty();
        assertThat(validator(response("/protocol")).validate("{\"add\":{\"path\":1}}", InputFormat.JSON))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            runtime.expressions.Expression | id IN (1, 2) | "id IN (1, 2)"
            runtime.DeltaTimeTravelSpec | 3 | {"version":3}
            runtime.DeltaTimeTravelSpec | 2025-01-31T13:00:00+01:00 | {"timestamp":"2025-01-31T12:00:00Z"}
            runtime.files.LogFile | _sidecars/a.parquet | "_sidecars/a.parquet"
            model.types.DataType | DECIMAL(10,2) | "decimal(10,2)"
            model.types.StructType | id BIGINT | {"type":"struct","fields":[{"name":"id","type":"long","nullable":true,"metadata":{}}]}
            """)
    void readsAParameter(String type, String text, String json) throws Exception {
        String path = "/dev.deltalog." + type + "/text";

        assertThat(get(path + "?value=" + URLEncoder.encode(text, UTF_8))).isEqualTo(json);
        assertThat(api.path("paths")
                        .path(path)
                        .at("/get/parameters/0/schema/type")
                        .asText())
                .isEqualTo("string");
    }

    @Test
    void readsAnOffsetThatItReturned() throws Exception {
        String offset = samples.get(FollowOffset.class).get(0);

        readsAParameter("runtime.follow.FollowOffset", offset, offset);
    }

    @Test
    void anApplicationWithoutSpringMvcStillStarts() throws Exception {
        Class<?> ours = Class.forName("dev.deltalog.model.internal.spring.EnvelopeAutoConfiguration");

        new ApplicationContextRunner()
                .withClassLoader(new FilteredClassLoader("org.springframework.web"))
                .withConfiguration(AutoConfigurations.of(ours))
                .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(ours));
    }

    private static void assertEchoed(String path, String json) throws Exception {
        String answer = body(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
        JsonNode accepted = api.path("paths").path(path).at("/post/requestBody/content/application~1json/schema");

        assertThat(JsonValue.parse(answer)).isEqualTo(JsonValue.parse(json));
        assertThat(validator(accepted).validate(json, InputFormat.JSON)).isEmpty();
        assertThat(validator(response(path)).validate(answer, InputFormat.JSON)).isEmpty();
    }

    private static JsonNode response(String path) {
        return api.path("paths").path(path).findPath("responses").at("/200/content/*~1*/schema");
    }

    private static Schema validator(JsonNode schema) {
        ObjectNode document = schema.deepCopy();
        document.set("$defs", api.at("/components/schemas"));
        return VALIDATORS.getSchema(document.toString().replace("#/components/schemas/", "#/$defs/"), InputFormat.JSON);
    }

    private static String get(String path) throws Exception {
        return body(request(path));
    }

    private static String body(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = send(request);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpRequest.Builder request(String path) {
        String port = service.getEnvironment().getProperty("local.server.port");
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Accept", "application/json");
    }
}
