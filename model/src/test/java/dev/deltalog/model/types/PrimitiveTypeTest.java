package dev.deltalog.model.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.JavaSerialization;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the model can see of the registry, and the types beside it. */
class PrimitiveTypeTest {
    @Test
    void everyNameInAnEntryLeadsToAType() {
        for (PrimitiveType type : PrimitiveType.values()) {
            assertThat(type.spec().sqlAliases).allMatch(alias -> DataType.fromSql(alias) == type);
            assertThat(Stream.of(PrimitiveType.values())
                            .filter(narrow -> narrow.widensTo(type))
                            .map(DataType::toString))
                    .containsExactlyInAnyOrderElementsOf(type.spec().narrowerTypes);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "year, year to month, INTEGER",
        "month, year to month, INTEGER",
        "hour to second, day to second, LONG",
        "day, day to second, LONG"
    })
    void anIntervalKeepsItsSpellingAndKnowsItsFamily(String units, String family, PrimitiveType stored) {
        IntervalType type = (IntervalType) DataType.fromSql("INTERVAL " + units);

        assertThat(type.toJson()).isEqualTo("\"interval " + units + "\"");
        assertThat(type.canonical()).hasToString("interval " + family);
        assertThat(type.storedAs()).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            geometry                        | geometry  |           |
            geometry(EPSG:3857)             | geometry  | EPSG:3857 |
            geography(OGC:CRS84, spherical) | geography | OGC:CRS84 | spherical
            """)
    void aGeospatialTypeGivesItsParameters(String name, String kind, String system, String algorithm) {
        GeospatialType type = (GeospatialType) DataType.fromJson('"' + name + '"');

        assertThat(type.toJson()).isEqualTo('"' + name + '"');
        assertThat(type.kind()).isEqualTo(kind);
        assertThat(type.referenceSystem().orElse(null)).isEqualTo(system);
        assertThat(type.edgeAlgorithm().orElse(null)).isEqualTo(algorithm);
    }

    @Test
    void aTypeThatWasSerializedAsUnknownIsReadAsWhatItIs() {
        byte[] old = JavaSerialization.write(
                new UnknownType("interval day to second", JsonValue.of("interval day to second")));

        assertThat(JavaSerialization.read(old, DataType.class)).isEqualTo(IntervalType.DAY_TO_SECOND);
    }
}
