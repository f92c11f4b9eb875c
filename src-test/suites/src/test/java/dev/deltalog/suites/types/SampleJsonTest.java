package dev.deltalog.suites.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.Bytes;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.model.internal.json.RecordShape;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.suites.arbitraries.Sample;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JSON form of each kind of type. */
class SampleJsonTest {
    private static final String ID = "\"id\":\"123e4567-e89b-12d3-a456-426614174000\"";

    static final String STORED = "{" + ID + """
            ,"created":"2025-01-31T12:00:00.000000001Z","saved":1738324800123,"price":1.10,"scale":0.1,\
            "thumbnail":"AP8=","access":"PUBLIC","palette":["light-blue","teal","BLACK"],"grid":[[1,2],[]],\
            "layers":{"z":[{"type":"circle","radius":2.5},{"type":"Dot"}],"a":[{"type":"star","points":[5]}]},\
            "fills":{"sky":{"image":"urn:sky"},"none":{}},"columns":{"type":"struct","fields":\
            [{"name":"id","type":"long","nullable":false,"metadata":{}}]}}""";

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.of(new ModelArbitraries(new SampleLeaves()).byCodec());
    }

    @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void theCodecReadsWhatItWrote(@ForAll("samples") Sample sample) {
        Object read = sample.codec().parse(sample.json(), "sample");

        assertThat(read).isEqualTo(sample.value()).hasSameHashCodeAs(sample.value());
        assertThat(sample.codec().format(read)).isEqualTo(sample.json());
    }

    @Test
    void eachTypeHasItsDocumentedForm() {
        Drawing drawing = DrawingJson.fromJson(STORED);

        assertThat(drawing.getCreated()).contains(Instant.ofEpochSecond(1738324800, 1));
        assertThat(drawing.getSaved()).contains(Instant.parse("2025-01-31T12:00:00.123Z"));
        assertThat(drawing.getPrice()).contains(new BigDecimal("1.10"));
        assertThat(drawing.getThumbnail()).contains(Bytes.copyOf(new byte[] {0, -1}));
        assertThat(drawing.getPalette())
                .containsExactly(OpenEnum.of(Color.LIGHT_BLUE), OpenEnum.unknown("teal"), OpenEnum.of(Color.BLACK));
        assertThat(drawing.getLayers().get("z"))
                .containsExactly(circle(), Dot.builder().build());
        assertThat(drawing.getLayers().get("a")).singleElement().isInstanceOf(OtherShape.class);
        assertThat(drawing.getColumns()).contains(StructType.of().add("id", PrimitiveType.LONG, false));
        assertThat(DrawingJson.toJson(drawing)).isEqualTo(STORED);
    }

    @Test
    @Tag("jackson3")
    void bothJacksonsUseTheWireForm() throws IOException {
        Drawing drawing = DrawingJson.fromJson(STORED);
        ObjectMapper two = new ObjectMapper();
        var three = tools.jackson.databind.json.JsonMapper.shared();

        assertThat(List.of(two.writeValueAsString(drawing), three.writeValueAsString(drawing)))
                .containsOnly(STORED);
        assertThat(List.of(two.readValue(STORED, Drawing.class), three.readValue(STORED, Drawing.class)))
                .containsOnly(drawing);
        assertThat(two.readValue(two.writeValueAsString(circle()), Shape.class)).isEqualTo(circle());
        assertThat(three.readValue(three.writeValueAsString(circle()), Shape.class))
                .isEqualTo(circle());
    }

    @Test
    void readsAreLenientWhereNothingIsLost() {
        assertThat(ShapeJson.fromJson("{\"radius\":2.5,\"type\":\"circle\"}")).isEqualTo(circle());
        assertThat(CircleJson.fromJson("{\"radius\":2.5}")).isEqualTo(circle());
        assertThat(FillJson.fromJson("{\"color\":\"BLACK\",\"image\":null,\"gradient\":1}")
                        .getColor())
                .isPresent();
        Drawing drawing = drawingWith("'created':'2025-01-31T13:00:00+01:00','palette':['BLACK','BLACK'],'layers':{}");
        assertThat(drawing.getCreated()).contains(Instant.parse("2025-01-31T12:00:00Z"));
        assertThat(drawing.getPalette()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'created':'2025-01-31T12:00:00'                  | field created: expected a time with its offset
            'saved':'2025-01-31T12:00:00Z'                   | field saved: expected an integer
            'price':'1.10'                                   | field price: expected a number
            'price':1e9999999999                             | field price: the number is out of range of BigDecimal
            'scale':1e39                                     | field scale: the number is out of range of float
            'thumbnail':'a b'                                | field thumbnail: expected bytes in Base64
            'access':'SECRET'                                | field access: expected one of PUBLIC, PRIVATE, but found "SECRET"
            'palette':[null]                                 | field palette[0]: expected a string, but found null
            'grid':[[1],[2,'x']]                             | field grid[1][1]: expected an integer
            'layers':{'a':[],'a':[]}                         | field layers.a: it appears twice
            'layers':{'a':null}                              | field layers.a: expected an array, but found null
            'layers':{'a':[{'radius':1}]}                    | field layers.a[0].type: it is required
            'layers':{'a':[{'type':7}]}                      | field layers.a[0].type: expected a string
            'layers':{'a':[{'type':'circle'}]}               | field layers.a[0].radius: it is required
            'layers':{'a':[{'x':1,'type':'circle'}]}         | field layers.a[0].radius: it is required
            'layers':{'a':[{'radius':'x','type':'circle'}]}  | field layers.a[0].radius: expected a number
            'layers':{'a':[{'type':'Dot','type':'circle'}]}  | field layers.a[0].type: expected "Dot"
            'fills':{'a':{'color':'BLACK','image':'urn:x'}}  | field fills.a: Fill takes at most one of its fields, but has color and image
            'fills':{'a':{'image':'a b'}}                    | field fills.a.image: Illegal character in path
            'columns':{'type':'struct'}                      | field columns: Invalid schema: 'fields' is missing
            """)
    void badInputNamesItsPlaceAndCause(String fields, String message) {
        assertThatThrownBy(() -> drawingWith(fields))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aCopierCarriesEachType() {
        Drawing drawing = DrawingJson.fromJson(STORED);

        assertThat(DrawingCopier.from(drawing).build()).isEqualTo(drawing);
    }

    @Test
    void aMarkedFieldIsCopiedButIsNotInASuccessor() {
        Drawing plain = DrawingJson.fromJson(STORED);
        Drawing marked = plain.withBackground(Stripes.builder().build());

        assertThat(DrawingCopier.from(marked).build()).isEqualTo(marked);
        assertThat(DrawingCopier.successorOf(marked)).isEqualTo(plain);
    }

    @Test
    void aFreeFormRecordTypesOnlyWhatItWouldWriteBackTheSame() {
        Note typed = NoteJson.fromJson("{\"written\":\"1970-01-01T00:00:00Z\",\"inks\":[\"BLACK\"]}");
        String odd = "{\"written\":\"1970-01-01T01:00:00+01:00\",\"inks\":7}";

        assertThat(typed)
                .isEqualTo(Note.builder()
                        .written(Instant.EPOCH)
                        .inks(List.of(OpenEnum.of(Color.BLACK)))
                        .build());
        assertThat(NoteJson.fromJson(odd).getUnknownFields().names()).containsExactly("written", "inks");
        assertThat(NoteJson.toJson(NoteJson.fromJson(odd))).isEqualTo(odd);
    }

    @Test
    void aUuidIsReadStrictly() {
        assertThatThrownBy(() -> DrawingJson.fromJson("{\"id\":\"1-1-1-1-1\"}"))
                .hasMessageContaining("field id: expected a UUID");
    }

    @Test
    void aUnionWithoutAMemberForOtherNamesRefusesThem() {
        assertThatThrownBy(() -> FormulaJson.fromJson("{\"op\":\"Sum\"}"))
                .hasMessageContaining("field op: expected one of Negation, Term, but found \"Sum\"");
    }

    @Test
    void whatWouldNotBeReadBackIsNotWritten() {
        Drawing drawing = DrawingJson.fromJson(STORED);
        Fill both = Fill.builder()
                .color(OpenEnum.of(Color.BLACK))
                .image(URI.create("urn:x"))
                .build();
        Map<String, ThrowingCallable> refusals = Map.of(
                "/saved: 1970-01-01T00:00:00.000000001Z is finer than a millisecond",
                        () -> DrawingJson.toJson(drawing.withSaved(Instant.EPOCH.plusNanos(1))),
                "/scale: JSON has no number NaN", () -> DrawingJson.toJson(drawing.withScale(Float.NaN)),
                "/price: the number is longer than the limit",
                        () -> DrawingJson.toJson(drawing.withPrice(BigDecimal.TEN.pow(1000))),
                "\"BLACK\" is given as an unknown name",
                        () -> DrawingJson.toJson(drawing.withPalette(Set.of(OpenEnum.unknown("BLACK")))),
                "\"circle\" is given as an unknown name",
                        () -> ShapeJson.toJson(
                                OtherShape.builder().type("circle").build()),
                "is not a generated value class", () -> ShapeJson.toJson(new DotSchema() {}),
                "has color and image", () -> FillJson.toJson(both));

        refusals.forEach((message, write) ->
                assertThatThrownBy(write).isInstanceOf(DeltaLogException.class).hasMessageContaining(message));
    }

    @Test
    void aRecursiveValueStopsAtTheNestingLimit() {
        String deep =
                "{\"op\":\"Negation\",\"operand\":".repeat(499) + "{\"op\":\"Term\",\"digest\":\"\"" + "}".repeat(500);
        Formula negation = Stream.<Formula>iterate(
                        Term.builder().digest().build(),
                        inner -> Negation.builder().operand(inner).build())
                .skip(500)
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> FormulaJson.fromJson("{\"op\":\"Negation\",\"operand\":" + deep + "}"))
                .hasMessageContaining("deeper than the limit of 500");
        assertThatThrownBy(() -> FormulaJson.toJson(negation)).hasMessageContaining("deeper than the limit of 500");
    }

    @Test
    void aShapeLeadsThroughCollectionsUnionsAndCycles() {
        List<String> seen = new ArrayList<>();
        DrawingJson.shape()
                .forEachNested(
                        "layers",
                        JsonObject.parse(STORED).get("layers").orElseThrow(),
                        (shape, object) -> seen.add(shape.schema().getSimpleName() + shape.fields()));

        assertThat(seen).containsExactly("CircleSchema[radius, type]", "DotSchema[type]");
        assertThat(TermJson.shape()
                        .nested("next")
                        .flatMap(next -> next.nested("next"))
                        .map(RecordShape::fields))
                .contains(TermJson.FIELDS);
    }

    private static Circle circle() {
        return Circle.builder().radius(2.5f).build();
    }

    private static Drawing drawingWith(String fields) {
        return DrawingJson.fromJson("{" + ID + "," + fields.replace('\'', '"') + "}");
    }
}
