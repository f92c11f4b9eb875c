package dev.deltalog.runtime.internal.protocol;

import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.runtime.internal.stats.Fixtures.table;
import static dev.deltalog.runtime.internal.stats.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.TableFeatures;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.stats.Fixtures;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeaturesTest {
    private static final Metadata PLAIN = table(StructField.of("id", LONG));

    @Test
    void legacyVersionsImplyFeatures() {
        assertThat(TableFeatures.of(protocol("1/1"), PLAIN).getSupported()).isEmpty();
        assertThat(TableFeatures.of(protocol("1/3"), PLAIN).getSupported())
                .containsExactly("appendOnly", "checkConstraints", "invariants");
        assertThat(TableFeatures.of(protocol("1/6"), PLAIN).getSupported())
                .contains("identityColumns", "changeDataFeed")
                .doesNotContain("columnMapping");
        assertThat(TableFeatures.of(protocol("2/7//columnMapping"), PLAIN).getSupported())
                .containsExactly("columnMapping");
    }

    @Test
    void activeMeansSupportedAndTurnedOn() {
        TableFeatures features = TableFeatures.of(
                protocol("3/7/typeWidening-preview/typeWidening-preview appendOnly domainMetadata future"),
                with("delta.enableTypeWidening", "true", "delta.enableChangeDataFeed", "true"));

        assertThat(features.getActive()).containsExactly("domainMetadata", "future", "typeWidening-preview");
        assertThat(features.isActive("typeWidening")).isTrue();
        assertThat(features.isSupported("changeDataFeed")).isFalse();
        assertThat(features.getUnknown()).containsExactly("future");
        assertThat(features.getRowDuties()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "99/7, reader version 99 is unknown",
        "3/7/deletionVectors future/deletionVectors future, reader feature future is unknown",
        "3/7/catalogOwned-preview/catalogOwned-preview, 'managed by a catalog, and none was given'"
    })
    void listingFilesIsRefusedByName(String protocol, String cause) {
        assertThatThrownBy(() -> ProtocolSupport.checkReadable(
                        protocol(protocol), Metadata.builder().build(), false))
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"1/8, writer version 8", "1/7//a b, 'writer features [a, b] are unknown'"})
    void whatOnlyWritersMustKnowRefusesOnlyCommits(String protocol, String cause) {
        ProtocolSupport.checkReadable(protocol(protocol), Metadata.builder().build(), false);

        assertThatThrownBy(() -> ProtocolSupport.checkWritable(protocol(protocol)))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "delta.invariants, invariants, 1/2",
        "delta.generationExpression, generatedColumns, 1/4",
        "delta.identity.start, identityColumns, 1/6",
        "CURRENT_DEFAULT, allowColumnDefaults, 1/7//appendOnly invariants allowColumnDefaults"
    })
    void aColumnAtAnyDepthPutsDutiesOnRows(String key, String feature, String expected) {
        StructField inner = StructField.of("n", LONG).withMetadata(key, JsonValue.of("1"));
        Metadata metadata = table(StructField.of("list", ArrayType.of(StructType.of(inner))));
        Protocol protocol = Protocols.forNewTable(metadata);

        assertThat(protocol).isEqualTo(protocol(expected));
        assertThat(ProtocolSupport.rowDuties(protocol, metadata)).containsExactly(feature);
        assertThat(ProtocolSupport.rowDuties(protocol("1/1"), metadata)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "delta.appendOnly, true, 1/2",
        "delta.constraints.c, id > 0, 1/3",
        "delta.enableChangeDataFeed, true, 1/4",
        "delta.columnMapping.mode, name, 2/5",
        "delta.minWriterVersion, 7, 1/7//appendOnly invariants",
        "delta.enableRowTracking, true, 1/7//appendOnly invariants rowTracking domainMetadata",
        "delta.enableIcebergCompatV2, true, 2/7//appendOnly invariants icebergCompatV2 columnMapping",
        "delta.checkpointPolicy, v2, 3/7/v2Checkpoint/appendOnly invariants v2Checkpoint",
        "delta.feature.DELETIONVECTORS, supported, 3/7/deletionVectors/appendOnly invariants deletionVectors"
    })
    void aNewTableGetsTheLowestProtocolThatServes(String key, String value, String expected) {
        assertThat(Protocols.forNewTable(with(key, value))).isEqualTo(protocol(expected));
    }

    @Test
    void upgradesKeepWhatWasThere() {
        Protocol preview = protocol("3/7/variantType-preview/variantType-preview");

        assertThat(Protocols.upgradeFor(preview, table(StructField.of("v", type("variant")))))
                .isEqualTo(preview);
        assertThat(Protocols.upgradeFor(protocol("2/5"), table(StructField.of("t", type("timestamp_ntz")))))
                .isEqualTo(protocol("3/7/columnMapping timestampNtz/appendOnly invariants checkConstraints"
                        + " changeDataFeed generatedColumns columnMapping timestampNtz"));
        assertThat(Protocols.upgradeFor(protocol("1/1"), table(StructField.of("id", LONG, false))))
                .isEqualTo(protocol("1/2"));
        assertThat(Protocols.includes(protocol("3/7//appendOnly"), protocol("1/2")))
                .isFalse();
        assertThatThrownBy(() -> Protocols.withFeatures(preview, List.of("future")))
                .hasMessageContaining("future");
        assertThat(Protocols.withoutProtocolProperties(with("delta.feature.clustering", "supported", "a", "b")))
                .isEqualTo(with("a", "b"));
    }

    @ParameterizedTest
    @CsvSource({
        "0/2, start at 1",
        "3/7, readerFeatures must be present",
        "1/2//appendOnly, writerFeatures must be present",
        "3/7/deletionVectors/appendOnly, must be in writerFeatures",
        "3/7/appendOnly/appendOnly, not a reader feature",
        "1/7//deletionVectors, binds readers",
        "1/7//rowTracking, needs the feature domainMetadata"
    })
    void aProtocolToCommitMustMeetTheSpecification(String protocol, String rule) {
        assertThat(ProtocolSupport.faults(protocol(protocol))).anyMatch(fault -> fault.contains(rule));
    }

    @Property(seed = "46")
    void computedProtocolsAreWellFormedAndLoseNothing(
            @ForAll @IntRange(min = 1, max = 6) int writer,
            @ForAll @Size(max = 3) Set<Feature> first,
            @ForAll @Size(max = 3) Set<Feature> second) {
        Protocol legacy = Fixtures.protocol(writer >= 5 ? 2 : 1, writer);
        Protocol a = Protocols.withFeatures(
                legacy, first.stream().map(Feature::wireName).toList());
        Protocol b = Protocols.withFeatures(
                protocol("1/1"), second.stream().map(Feature::wireName).toList());

        Protocol merged = Protocols.merge(a, b);

        assertThat(ProtocolSupport.faults(a)).isEmpty();
        assertThat(ProtocolSupport.faults(merged)).isEmpty();
        assertThat(first).allMatch(feature -> feature.isSupported(a));
        assertThat(List.of(legacy, a, b)).allMatch(older -> Protocols.includes(merged, older));
        assertThat(Protocols.merge(merged, b)).isEqualTo(merged);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "byte | long | true",
                "long | integer | false",
                "integer | double | true",
                "long | double | false",
                "float | double | true",
                "date | timestamp_ntz | true",
                "date | timestamp | false",
                "decimal(5,2) | decimal(7,4) | true",
                "decimal(5,2) | decimal(6,4) | false",
                "byte | decimal(11,1) | true",
                "long | decimal(20,1) | false",
                "long | long | false"
            })
    void knowsWhichTypesWiden(String from, String to, boolean allowed) {
        assertThat(TypeWidening.isAllowed(type(from), type(to))).isEqualTo(allowed);
    }

    private static Metadata with(String... keysAndValues) {
        return PLAIN.withConfiguration(StringMap.of(keysAndValues));
    }

    /** Reads {@code reader/writer[/reader features/writer features]}. */
    private static Protocol protocol(String text) {
        String[] parts = text.split("/", -1);
        Protocol protocol = Fixtures.protocol(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
        if (parts.length > 2 && !parts[2].isEmpty()) {
            protocol = protocol.withReaderFeatures(List.of(parts[2].split(" ", -1)));
        }
        return parts.length > 2 ? protocol.withWriterFeatures(List.of(parts[3].split(" ", -1))) : protocol;
    }
}
