package dev.deltalog.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileActionTest {
    private static final AddFile ADD = AddFile.builder()
            .path("k=a+b%20c/f.parquet")
            .partitionValues(StringMap.of("k", "a+b c"))
            .size(100)
            .modificationTime(7)
            .dataChange(false)
            .stats("{\"numRecords\":10}")
            .tags(StringMap.of("ZCUBE_ID", "z"))
            .deletionVector(vector(3))
            .baseRowId(40)
            .defaultRowCommitVersion(4)
            .clusteringProvider("liquid")
            .build();

    private static DeletionVectorDescriptor vector(long cardinality) {
        return DeletionVectorDescriptor.builder()
                .storageType("u")
                .pathOrInlineDv("v" + cardinality)
                .offset(1)
                .sizeInBytes(9)
                .cardinality(cardinality)
                .build();
    }

    @Test
    void aRemoveCarriesWhatItSharesWithItsAdd() {
        AddFile add = ADD.withUnknownFields(UnknownFields.of(JsonObject.parse("{\"backReference\":1,\"other\":2}")));
        assertThat(ActionJson.write(add.remove(55, true))).isEqualTo("""
                {"remove":{"path":"k=a+b%20c/f.parquet","deletionTimestamp":55,"dataChange":true,\
                "extendedFileMetadata":true,"partitionValues":{"k":"a+b c"},"size":100,\
                "stats":"{\\"numRecords\\":10}","tags":{"ZCUBE_ID":"z"},"deletionVector":{"storageType":"u",\
                "pathOrInlineDv":"v3","offset":1,"sizeInBytes":9,"cardinality":3},"baseRowId":40,\
                "defaultRowCommitVersion":4,"backReference":1}}""");
    }

    @Test
    void aBackReferenceGoesToTheRemoveAndNotToTheNewAdd() {
        AddFile add = ADD.withUnknownFields(UnknownFields.of(JsonObject.parse("{\"backReference\":1,\"other\":2}")));

        RowRemoval removal = add.removeRows(ADD.getDeletionVector().orElseThrow(), true);

        assertThat(removal.getRemove().getUnknownFields().names()).containsExactly("backReference");
        assertThat(removal.getAdd().getUnknownFields().names()).containsExactly("other");
    }

    @Test
    void aRemoveIsADataChangeNowUnlessToldOtherwise() {
        long before = System.currentTimeMillis();
        for (RemoveFile remove : List.of(ADD.remove(), ADD.removeWithTimestamp(), ADD.remove(true))) {
            assertThat(remove.isDataChange()).isTrue();
            assertThat(remove.getDeletionTimestamp().orElseThrow()).isGreaterThanOrEqualTo(before);
        }
        assertThat(ADD.remove(false).isDataChange()).isFalse();
        assertThat(ADD.remove(5L)).isEqualTo(ADD.remove(5, true)).isEqualTo(ADD.removeWithTimestamp(5));
    }

    @Test
    void removeRowsPairsTheNewVectorWithTheOld() {
        RowRemoval removal = ADD.removeRows(vector(4).withMaxRowIndex(9), true);
        assertThat(removal.getAdd())
                .isEqualTo(ADD.withDeletionVector(vector(4))
                        .withDataChange(true)
                        .withStats("{\"numRecords\":10,\"tightBounds\":false}"));
        assertThat(removal.getAdd().getDeletionVector().orElseThrow().getMaxRowIndex())
                .isEmpty();
        assertThat(removal.getRemove().withDeletionTimestamp(1)).isEqualTo(ADD.remove(1L));

        RowRemoval quiet = ADD.removeRows(vector(3), false, false);
        assertThat(quiet.getAdd()).isEqualTo(ADD);
        assertThat(quiet.getRemove().isDataChange()).isFalse();
        assertThat(ADD.withStats(Optional.empty())
                        .removeRows(vector(4), true)
                        .getAdd()
                        .getStats())
                .isEmpty();
    }

    @Test
    void removeRowsRefusesAVectorThatCannotBeRight() {
        assertThatThrownBy(() -> ADD.removeRows(vector(2), true)).hasMessageContaining("3 rows are deleted already");
        assertThatThrownBy(() -> ADD.removeRows(vector(4).withMaxRowIndex(10), true))
                .hasMessageContaining("only 10 rows");
        assertThatThrownBy(() -> ADD.removeRows(vector(11), true)).isInstanceOf(DeltaLogException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                        | {"tightBounds":false}
            {"tightBounds": true , "x":1.10}          | {"tightBounds": false , "x":1.10}
            {"x":Infinity,"tightBounds":null}         | {"x":Infinity,"tightBounds":false}
            {"minValues":{"tightBounds":true,"d":1E5}} | {"minValues":{"tightBounds":true,"d":1E5},"tightBounds":false}
            """)
    void wideningTheBoundsRespellsNothingElse(String before, String after) {
        assertThat(ADD.withStats(before).removeRows(vector(3), true).getAdd().getStats())
                .contains(after);
    }

    /** A space before the count leaves it to the parser. */
    @Test
    void aLeadingCountReadsAsTheParserReadsIt() {
        Random random = new Random(26);
        List<String> ends = List.of("}", ",\"a\":1}", "", ",", ",}", ".5}", "e2}", " }", "x}");
        for (int i = 0; i < 2000; i++) {
            String digits = random.ints(random.nextInt(22), 0, 10)
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining());
            String rest = (random.nextInt(10) == 0 ? "-" : "") + digits + ends.get(random.nextInt(ends.size()));
            assertThat(ADD.withStats("{\"numRecords\":" + rest).numPhysicalRecords())
                    .as(rest)
                    .isEqualTo(ADD.withStats("{\"numRecords\": " + rest).numPhysicalRecords());
        }
    }

    @Test
    void countsRecords() {
        assertThat(ADD.numPhysicalRecords()).contains(10L);
        assertThat(ADD.numLogicalRecords()).contains(7L);
        assertThat(ADD.remove().numLogicalRecords()).contains(7L);
        assertThat(ADD.withStats("{\"minValues\":{\"numRecords\":NaN},\"numRecords\":5}")
                        .numPhysicalRecords())
                .contains(5L);
        assertThat(AddCDCFile.builder()
                        .path("c")
                        .partitionValues(StringMap.of())
                        .size(1)
                        .build())
                .returns(Optional.empty(), FileAction::numLogicalRecords)
                .returns(false, FileAction::isDataChange);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{}",
                "{\"numRecords\":null}",
                "{\"numRecords\":12",
                "{\"numRecords\":-1}",
                "{\"numRecords\":1.5}"
            })
    void doubtfulStatisticsGiveNoCount(String stats) {
        assertThat(ADD.withStats(stats).numLogicalRecords()).isEmpty();
    }

    @Test
    void readsTags() {
        assertThat(ADD.tag(FileTag.ZCUBE_ID)).contains("z");
        assertThat(ADD.withTags(null).getTag("ZCUBE_ID")).isEmpty();
        assertThat(ADD.insertionTime()).isEqualTo(7000);
        assertThat(ADD.withTags(StringMap.of("INSERTION_TIME", "123")).insertionTime())
                .isEqualTo(123);
        assertThatThrownBy(ADD.withTags(StringMap.of("INSERTION_TIME", "soon"))::insertionTime)
                .hasMessageContaining("\"soon\"");
    }

    @ParameterizedTest
    @CsvSource({"a+b%20c, a+b c", "%2520, %20", "%E6%96%87, 文", "100%, 100%", "%zz%%41, %zz%A", "%FF, %FF"})
    void decodesAPathOnce(String logged, String decoded) {
        assertThat(ADD.withPath(logged).decodedPath()).isEqualTo(decoded);
    }

    @Test
    @SuppressWarnings("deprecation") // The deprecated form is what is tested.
    void offersStandalonesSevenArguments() {
        Map<String, String> partition = new HashMap<>(Map.of("k", "v"));
        RemoveFile remove = RemoveFileSchema.of("p", Optional.of(1L), true, true, partition, Optional.empty(), null);
        partition.clear();
        assertThat(remove.getPartitionValues()).isEqualTo(Map.of("k", "v"));
        assertThat(remove.getTags()).isNull();
        assertThat(remove.isExtendedFileMetadata()).isTrue();
        assertThat(remove)
                .isEqualTo(RemoveFileSchema.of(
                        "p", Optional.of(1L), true, true, Map.of("k", "v"), Optional.empty(), null));
    }

    @Test
    void aBuilderNamesWhatIsMissing() {
        assertThatThrownBy(() -> AddFile.builder().path("a").build())
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("size");
    }
}
