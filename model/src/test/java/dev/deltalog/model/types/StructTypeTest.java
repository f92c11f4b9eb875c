package dev.deltalog.model.types;

import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructTypeTest {
    private static final StructField CITY = StructField.of("City", STRING).withColumnMapping(3, "col-3");
    private static final StructType MAPPED = StructType.of(
            StructField.of("id", LONG, false).withColumnMapping(1, "col-1"),
            StructField.of("stops", ArrayType.of(MapType.of(STRING, StructType.of(CITY))))
                    .withColumnMapping(2, "col-2"));

    @Test
    void writesTheSpecifiedJson() {
        StructType schema = StructType.of()
                .add("id", LONG, false)
                .add("prices", MapType.of(STRING, ArrayType.of(DecimalType.of(10, 2), false)));

        assertThat(schema.toJson())
                .isEqualTo(json("{'type':'struct','fields':[{'name':'id','type':'long','nullable':false,'metadata':{}},"
                        + "{'name':'prices','type':{'type':'map','keyType':'string','valueType':{'type':'array',"
                        + "'elementType':'decimal(10,2)','containsNull':false},'valueContainsNull':true},"
                        + "'nullable':true,'metadata':{}}]}"));
        assertThat(schema).hasToString("struct<id: long not null, prices: map<string, array<decimal(10,2)>>>");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "timestamp_ntz | timestamp_ntz",
                "variant | variant",
                "void | void",
                "null | void",
                "decimal(10, 4) | decimal(10,4)",
                "decimal | decimal(10,0)"
            })
    void knowsEverySpelling(String name, String canonical) {
        assertThat(DataType.fromJson('"' + name + '"'))
                .isNotInstanceOf(UnknownType.class)
                .hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'interval month to second'",
                "'interval second to day'",
                "'geometry()'",
                "'decimal(76,2)'",
                "{'type':'udt','sqlType':{'x':[1.50]}}"
            })
    void anUnknownTypeAndFreeFormMetadataSurvive(String type) {
        String text = json("{'type':'struct','fields':[{'name':'a','type':" + type + ",'nullable':true,"
                + "'metadata':{'z':[1,{'b':null}],'big':123456789012345678901234567890.10,'a':true}}]}");

        StructType schema = StructType.fromJson(text);

        assertThat(schema.getFields().get(0).getType()).isInstanceOf(UnknownType.class);
        assertThat(schema.toJson()).isEqualTo(text);
    }

    @Test
    void absentFlagsAndMetadataTakeTheLenientDefault() {
        assertThat(StructType.fromJson(json("{'type':'struct','fields':[{'name':'a','metadata':null,"
                        + "'type':{'type':'array','elementType':'long'}}]}")))
                .isEqualTo(StructType.of().add("a", ArrayType.of(LONG)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'type':'struct' | Invalid schema",
                "'long' | expected a struct, found long",
                "{'type':'struct'} | 'fields' is missing",
                "{'type':'struct','fields':[{'type':'long'}]} | column #1: 'name' is missing",
                "{'type':'struct','fields':[{'name':'a','type':'long','nullable':'no'}]} | column a: 'nullable' must be",
                "{'type':'struct','fields':[{'name':'a','type':{'type':'array','elementType':7}}]} | column a.element"
            })
    void aMalformedSchemaNamesTheColumn(String text, String message) {
        assertThatThrownBy(() -> StructType.fromJson(json(text)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining(message);
    }

    @Test
    void runawayNestingIsRefused() {
        String deep = json("{'type':'array','elementType':".repeat(100_000) + "'long'" + "}".repeat(100_000));

        assertThatThrownBy(() -> DataType.fromJson(deep)).isInstanceOf(DeltaLogException.class);
    }

    @Test
    void factoriesRefuseWhatNoTableCanHold() {
        assertThatThrownBy(() -> StructType.of().add("id", LONG).add("ID", STRING))
                .hasMessageContaining("'ID' twice");
        assertThatThrownBy(() -> DecimalType.of(39, 0)).hasMessageContaining("decimal(39,0)");
        assertThatThrownBy(() -> DecimalType.of(5, 6)).hasMessageContaining("decimal(5,6)");
    }

    @Test
    void mapsNestedNamesBothWays() {
        List<String> physical = List.of("col-2", "element", "value", "col-3");

        assertThat(MAPPED.physicalPath(List.of("STOPS", "element", "value", "city")))
                .contains(physical);
        assertThat(MAPPED.logicalPath(physical)).contains(List.of("stops", "element", "value", "City"));
        assertThat(MAPPED.physicalPath(List.of("id", "element"))).isEmpty();
        assertThat(MAPPED.toPhysical())
                .hasToString("struct<col-1: long not null, col-2: array<map<string, struct<col-3: string>>>>");
        assertThat(CITY.columnId()).contains(3L);
    }

    @Test
    void metadataParsesItsSchemaOnlyWhenAsked() {
        Metadata incomplete = Metadata.builder().build();

        assertThatThrownBy(incomplete::schema).hasMessageContaining("schemaString");
        assertThat(incomplete.withSchemaString(MAPPED.toJson()).schema()).isEqualTo(MAPPED);
    }

    @Property(seed = "3", edgeCases = EdgeCasesMode.NONE)
    void jsonRoundTrips(@ForAll("types") DataType type) {
        assertThat(DataType.fromJson(type.toJson())).isEqualTo(type).hasSameHashCodeAs(type);
    }

    @Provide
    Arbitrary<DataType> types() {
        return types(3);
    }

    private static Arbitrary<DataType> types(int depth) {
        Arbitrary<DataType> leaves = Arbitraries.oneOf(
                Arbitraries.of(PrimitiveType.class),
                Arbitraries.integers().between(1, 38).map(digits -> DecimalType.of(digits, digits / 2)));
        if (depth == 0) {
            return leaves;
        }
        Arbitrary<DataType> inner = types(depth - 1);
        Arbitrary<Boolean> flags = Arbitraries.of(true, false);
        Arbitrary<String> texts = Arbitraries.strings().ofMaxLength(5);
        return Arbitraries.oneOf(
                leaves,
                Combinators.combine(inner, flags).as(ArrayType::of),
                Combinators.combine(leaves, inner, flags).as(MapType::of),
                Combinators.combine(texts, inner, flags)
                        .as((name, type, nullable) -> StructType.of(
                                StructField.of(name, type, nullable).withMetadata("comment", JsonValue.of(name)),
                                StructField.of(name + "2", LONG))));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
