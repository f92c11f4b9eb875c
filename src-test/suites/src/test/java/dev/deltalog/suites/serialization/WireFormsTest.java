package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Aggregate;
import dev.deltalog.runtime.CatalogTable;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.PredicateSplit;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.follow.FollowOffset;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JSON of each hand-written value looks like. Users store it, so these texts must stay readable. */
class WireFormsTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final String ADD =
            "{'path':'a','partitionValues':{},'size':1,'modificationTime':2,'dataChange':true}";
    private static final AddFile FILE =
            (AddFile) ActionJson.read(json("{'add':" + ADD + "}")).unwrap();
    private static final StructType SCHEMA = StructType.of().add("id", PrimitiveType.LONG);
    private static final String SCHEMA_JSON =
            "{'type':'struct','fields':[{'name':'id','type':'long','nullable':true,'metadata':{}}]}";

    public record Event(Action action, FileAction file, AddFile add) {}

    public record Typed(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Action action,
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object any) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    interface WithClassName {}

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    static List<Arguments> forms() {
        Metadata metadata = Metadata.builder().schemaString(SCHEMA.toJson()).build();
        String layout = "{'layout':{'schema':" + SCHEMA_JSON + ",'partitionNames':[],'mapped':false}";
        return List.of(
                Arguments.of(StringMap.of("b", null, "a", "1"), "{'b':null,'a':'1'}"),
                Arguments.of(JsonObject.parse("{\"mode\":[1.10]}"), "{'mode':[1.10]}"),
                Arguments.of(JsonValue.of("text"), "'text'"),
                Arguments.of(SCHEMA, SCHEMA_JSON),
                Arguments.of(DecimalType.of(10, 2), "'decimal(10,2)'"),
                Arguments.of(PrimitiveType.TIMESTAMP_NTZ, "'timestamp_ntz'"),
                Arguments.of(Expressions.parse("id > 3"), "'id > 3'"),
                Arguments.of(FileNames.parse(new Path("/_sidecars/a.parquet")), "'_sidecars/a.parquet'"),
                Arguments.of(
                        new FollowOffset("t", 3, 2, true),
                        "{'format':1,'tableId':'t','version':3,'position':2,'inSnapshot':true}"),
                Arguments.of(new Aggregate<>(5L, "no count"), "{'exact':false,'doubt':'no count'}"),
                Arguments.of(new Aggregate<>(null, null), "{'exact':true}"),
                exact(12L, "long", "12"),
                exact(12, "integer", "12"),
                exact((byte) 1, "byte", "1"),
                exact(0.1f, "float", "0.1"),
                exact(Double.NaN, "double", "'NaN'"),
                exact(new BigDecimal("0.010"), "decimal(3,3)", "0.010"),
                exact(true, "boolean", "true"),
                exact("", "string", "''"),
                exact(new byte[] {-1}, "binary", "'/w=='"),
                exact(LocalDate.EPOCH, "date", "'1970-01-01'"),
                exact(Instant.ofEpochSecond(0, 1000), "timestamp", "'1970-01-01T00:00:00.000001Z'"),
                exact(LocalDate.EPOCH.atStartOfDay(), "timestamp_ntz", "'1970-01-01T00:00:00'"),
                Arguments.of(DeltaTimeTravelSpec.ofVersion(3), "{'version':3}"),
                Arguments.of(DeltaTimeTravelSpec.ofTimestamp(Instant.EPOCH), "{'timestamp':'1970-01-01T00:00:00Z'}"),
                Arguments.of(RowIndexes.of(3), "'0dM5ZAEAAAAAAAAAAAAAADowAAABAAAAAAAAABAAAAADAA=='"),
                Arguments.of(
                        PredicateSplit.of(List.of(), List.of(Expressions.parse("a"))),
                        "{'metadataPredicates':[],'dataPredicates':['a']}"),
                Arguments.of(
                        CatalogTable.of("t", new Path("/a b")).withSchema(SCHEMA),
                        "{'name':'t','location':'/a%20b','schema':" + SCHEMA_JSON
                                + ",'partitionColumnNames':[],'properties':{}}"),
                Arguments.of(FileStatistics.parse(metadata, "{}"), layout + ",'stats':'{}'}"),
                Arguments.of(
                        new Event(FILE, FILE, FILE),
                        "{'action':{'add':%s},'file':{'add':%<s},'add':%<s}".formatted(ADD)));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void eachValueHasItsForm(Object value, String form) throws IOException {
        assertThat(MAPPER.writeValueAsString(value)).isEqualTo(json(form));
        assertThat(MAPPER.readValue(json(form), value.getClass())).isEqualTo(value);
    }

    private static Arguments exact(Object value, String type, String json) {
        return Arguments.of(new Aggregate<>(value, null), "{'exact':true,'type':'" + type + "','value':" + json + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'format':1,'tableId':'t','version':3,'position':2,'inSnapshot':true}",
                "{'tableId':'t','version':3,'position':2,'inSnapshot':true}",
                "{'table_id':'t','version':3,'position':2,'in_snapshot':true}"
            })
    void eachReleasedFormOfAnOffsetOpensByBothRoutes(String form) throws IOException {
        FollowOffset offset = new FollowOffset("t", 3, 2, true);

        assertThat(FollowOffset.fromJson(json(form))).isEqualTo(offset);
        assertThat(MAPPER.readValue(json(form), FollowOffset.class)).isEqualTo(offset);
        assertThat(MAPPER.writeValueAsString(offset)).isEqualTo(offset.toJson());
    }

    @Test
    void aPrimitiveTypeIsAlsoReadByItsConstantsName() throws IOException {
        assertThat(MAPPER.readValue("\"LONG\"", PrimitiveType.class)).isEqualTo(PrimitiveType.LONG);
    }

    @Test
    void aNullPartitionValueSurvivesAMapperThatLeavesOutNulls() throws IOException {
        ObjectMapper sparse = new ObjectMapper()
                .setDefaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL));

        assertThat(sparse.writeValueAsString(StringMap.of("day", null))).isEqualTo(json("{'day':null}"));
    }

    @Test
    void aListKeepsTheEnvelopesOfItsDeclaredTypeWhateverTheMapperWroteBefore() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        TypeReference<List<Action>> actions = new TypeReference<>() {};
        List<AddFile> files = List.of(FILE);
        String enveloped = json("[{'add':" + ADD + "}]");

        assertThat(mapper.writer().forType(actions).writeValueAsString(files)).isEqualTo(enveloped);
        assertThat(mapper.writerFor(actions).writeValueAsString(files)).isEqualTo(enveloped);
        assertThat(mapper.writeValueAsString(new FileAction[] {FILE})).isEqualTo(enveloped);
        assertThat(mapper.writeValueAsString(files)).isEqualTo(json("[" + ADD + "]"));
    }

    @Test
    void theTypeIdsOfAMixInOrOfDefaultTypingStillApply() throws IOException {
        ObjectMapper mixedIn = new ObjectMapper().addMixIn(Action.class, WithClassName.class);
        ObjectMapper typing = new ObjectMapper()
                .activateDefaultTyping(BasicPolymorphicTypeValidator.builder()
                        .allowIfSubType("dev.deltalog.")
                        .build());
        Event event = new Event(FILE, FILE, FILE);

        for (ObjectMapper mapper : List.of(mixedIn, typing)) {
            String text = mapper.writeValueAsString(event);
            assertThat(text).contains("dev.deltalog.model.AddFile");
            assertThat(mapper.readValue(text, Event.class)).isEqualTo(event);
        }
    }

    @Test
    void aTypeIdTakesThePlaceOfTheEnvelope() throws IOException {
        Typed typed = new Typed(FILE, SCHEMA);

        String text = MAPPER.writeValueAsString(typed);

        assertThat(text).contains(json("{'@class':'dev.deltalog.model.AddFile','path':'a'"));
        assertThat(MAPPER.readValue(text, Typed.class)).isEqualTo(typed);
    }

    @Test
    void theWrongKindOfValueIsRefusedByName() {
        assertThatThrownBy(() -> MAPPER.readValue(json("{'action':" + ADD + "}"), Event.class))
                .hasMessageContainingAll("expected an action in its envelope", "Event[\"action\"]");
        assertThatThrownBy(() -> MAPPER.readValue(json("{'file':{'txn':{'appId':'a','version':1}}}"), Event.class))
                .hasMessageContaining("expected FileAction, but found SetTransaction");
        assertThatThrownBy(() -> MAPPER.readValue("\"long\"", StructType.class))
                .hasMessageContaining("expected StructType, but found PrimitiveType");
        assertThatThrownBy(() -> MAPPER.readValue("{\"day\":1}", StringMap.class))
                .hasMessageContaining("field day: expected a string");
        assertThatThrownBy(() -> MAPPER.readValue("{}", DeltaTimeTravelSpec.class))
                .hasMessageContaining("either a version or a timestamp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1.10", "100.00", "0.5", "1e5", "0.0000001", "-0", "4294967296", "123456789012345678901234567890"
            })
    void aFreeFormNumberStaysThatNumber(String spelling) throws IOException {
        JsonValue number = JsonValue.number(spelling);
        CBORMapper cbor = new CBORMapper();

        JsonNode tree = MAPPER.valueToTree(number);
        JsonValue decoded = cbor.readValue(cbor.writeValueAsBytes(number), JsonValue.class);

        assertThat(tree.decimalValue()).isEqualTo(new BigDecimal(spelling));
        assertThat(MAPPER.treeToValue(tree, JsonValue.class)).isEqualTo(number);
        assertThat(decoded.asDecimal()).isEqualTo(number.asDecimal());
    }

    @Test
    void aBuilderCopiesAPlainMap() {
        Map<String, String> day = new HashMap<>(Map.of("day", "1"));

        RemoveFile remove = RemoveFile.builder()
                .path("a")
                .dataChange(true)
                .partitionValues(day)
                .tags((Map<String, String>) null)
                .build();
        day.clear();

        assertThat(remove.getPartitionValues()).isEqualTo(StringMap.of("day", "1"));
        assertThat(remove.getTags()).isNull();
    }

    @Test
    void aSchemasHashCodeIsTheSameInEveryJvm() {
        assertThat(MapType.of(PrimitiveType.STRING, PrimitiveType.LONG).hashCode())
                .isEqualTo(Objects.hash("STRING", "LONG", true));
    }
}
