package dev.deltalog.suites.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.suites.support.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The shipped JSON Schema, judged by an independent validator. That one runs on Jackson 3. */
@Tag("jackson3")
class JsonSchemaTest {
    private static final JsonMapper MAPPER = new JsonMapper();
    static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Schema ACTION = REGISTRY.getSchema(shipped());

    @Test
    void isItselfAValidSchema() {
        // The validator bundles the meta-schema under this name.
        Schema meta = REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_2020_12.getDialectId()));

        assertThat(meta.validate(shipped())).isEmpty();
    }

    @Test
    void acceptsEveryActionOfTheCorpus() throws IOException {
        Path tables = Corpus.root().resolve("tables");
        int actions = 0;
        for (Path file : jsonFilesUnder(tables)) {
            try (MappingIterator<JsonNode> lines =
                    MAPPER.readerFor(JsonNode.class).readValues(file)) {
                for (; lines.hasNext(); actions++) {
                    assertThat(ACTION.validate(lines.next())).as("%s", file).isEmpty();
                }
            }
        }
        assertThat(actions).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'add':null,'txn':{'appId':'a','version':1,'lastUpdated':null,'new':[]},'newAction':7}",
                "{'commitInfo':{'timestamp':'yesterday','operation':[]}}",
                "{'remove':{'path':'a','dataChange':true,'stats':{'numRecords':1},'tags':{'a':null}}}"
            })
    void acceptsTheOdditiesThatTheReaderDoes(String line) {
        String json = line.replace('\'', '"');

        assertThat(ActionJson.read(json)).isNotNull();
        assertThat(ACTION.validate(json, InputFormat.JSON)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "{'txn':{'appId':'a'}}",
                "{'txn':{'appId':null,'version':1}}",
                "{'txn':{'appId':'a','version':'1'}}",
                "{'txn':{'appId':'a','version':9223372036854775808}}",
                "{'txn':{'appId':'a','version':1},'commitInfo':{}}",
                "{'protocol':{'minReaderVersion':2147483648,'minWriterVersion':1}}",
                "{'metaData':{'partitionColumns':[null]}}",
                "{'metaData':{'configuration':{'a':1}}}"
            })
    void refusesWhatTheReaderDoes(String line) {
        String json = line.replace('\'', '"');

        assertThatThrownBy(() -> ActionJson.read(json)).isInstanceOf(DeltaLogException.class);
        assertThat(ACTION.validate(json, InputFormat.JSON)).isNotEmpty();
    }

    private static List<Path> jsonFilesUnder(Path tables) throws IOException {
        try (Stream<Path> files = Files.walk(tables)) {
            return files.filter(file -> file.toString().matches(".*_delta_log.*\\.json"))
                    .toList();
        }
    }

    static ObjectNode shipped() {
        try (InputStream text = ActionJson.class.getResourceAsStream("wire.schema.json")) {
            return (ObjectNode) MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
