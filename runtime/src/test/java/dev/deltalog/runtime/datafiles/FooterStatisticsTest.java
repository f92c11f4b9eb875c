package dev.deltalog.runtime.datafiles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.Convert;
import dev.deltalog.runtime.maintenance.Register;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which statistics a footer gives, for a table with the file's own schema. */
class FooterStatisticsTest {
    private static final Configuration HADOOP = new Configuration(false);

    @TempDir
    Path folder;

    private String stats(SampleFile file, String... properties) {
        var path = file.writeTo(folder.resolve("f.parquet"));
        Transaction create = DeltaLog.forTable(HADOOP, folder.toString()).createTable(DataFiles.schemaOf(HADOOP, path));
        for (int i = 0; i < properties.length; i += 2) {
            create.setProperty(properties[i], properties[i + 1]);
        }
        return DataFiles.of(create).describe(path).getStats().orElseThrow().replace("\"", "");
    }

    /** One column {@code c}, with the values and a null. Bytes are given in hex. */
    private static SampleFile column(String stored, String annotation, String... values) {
        SampleFile file = SampleFile.of(
                "optional " + stored + " c " + (annotation.isEmpty() ? "" : "(" + annotation + ")") + ";");
        Stream.of(values)
                .forEach(text -> file.row(row -> {
                    switch (stored) {
                        case "int32" -> row.add("c", Integer.parseInt(text));
                        case "int64" -> row.add("c", Long.parseLong(text));
                        case "float" -> row.add("c", Float.parseFloat(text));
                        case "double" -> row.add("c", Double.parseDouble(text));
                        case "boolean" -> row.add("c", Boolean.parseBoolean(text));
                        case "int96" -> row.add("c", new NanoTime(Integer.parseInt(text), 0));
                        default ->
                            row.add(
                                    "c",
                                    Binary.fromConstantByteArray(HexFormat.of().parseHex(text)));
                    }
                }));
        return file.nullRow();
    }

    private static String bounds(String min, String max) {
        return "{numRecords:3," + (min.isEmpty() ? "" : "minValues:{c:" + min + "},")
                + (max.isEmpty() ? "" : "maxValues:{c:" + max + "},") + "nullCount:{c:1}}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int32                   | INTEGER(8,true)         | 5       | -128    | byte          | -128                     | 5
            int32                   | INT_16                  | 5       | -300    | short         | -300                     | 5
            int32                   | ''                      | 5       | -1      | integer       | -1                       | 5
            int64                   | ''                      | 5       | -1      | long          | -1                       | 5
            int32                   | UINT_8                  | 255     | 1       | short         | 1                        | 255
            int32                   | UINT_16                 | 65535   | 1       | integer       | 1                        | 65535
            int32                   | UINT_32                 | -1      | 1       | long          | 1                        | 4294967295
            int64                   | UINT_64                 | -1      | 1       | decimal(20,0) | 1                        | 18446744073709551615
            int32                   | DECIMAL(9,2)            | 1234    | -5      | decimal(9,2)  | -0.05                    | 12.34
            int64                   | DECIMAL(18,10)          | 1234    | 1       | decimal(18,10)| 0.0000000001             | 0.0000001234
            fixed_len_byte_array(2) | DECIMAL(4,2)            | 04d2    | fffb    | decimal(4,2)  | -0.05                    | 12.34
            binary                  | DECIMAL(38,2)           | 04d2    | fb      | decimal(38,2) | -0.05                    | 12.34
            int32                   | DATE                    | 20000   | -1      | date          | 1969-12-31               | 2024-10-04
            int64                   | TIMESTAMP(MICROS,true)  | 1999    | -1      | timestamp     | 1969-12-31T23:59:59.999Z | 1970-01-01T00:00:00.001Z
            int64                   | TIMESTAMP(MILLIS,false) | 1999    | 0       | timestamp_ntz | 1970-01-01T00:00:00.000  | 1970-01-01T00:00:01.999
            int64                   | TIMESTAMP(MILLIS,true)  | 9223372036854775807 | 0 | timestamp | 1970-01-01T00:00:00.000Z | ''
            int32                   | DATE                    | -719162 | 2932896 | date          | 0001-01-01               | 9999-12-31
            int32                   | DATE                    | -719163 | 2932897 | date          | ''                       | ''
            int64                   | TIMESTAMP(MILLIS,true)  | -62135596800001 | 253402300799999 | timestamp | ''           | 9999-12-31T23:59:59.999Z
            int64                   | TIMESTAMP(MILLIS,false) | -62135596800000 | 253402300800000 | timestamp_ntz | 0001-01-01T00:00:00.000 | ''
            int96                   | ''                      | 2460000 | 2460001 | timestamp     | ''                       | ''
            binary                  | STRING                  | c3a9    | 7a      | string        | z                        | é
            binary                  | ENUM                    | 61      | 62      | string        | a                        | b
            binary                  | STRING                  | 61      | c3      | string        | a                        | ''
            binary                  | ''                      | 61      | 62      | binary        | ''                       | ''
            boolean                 | ''                      | true    | false   | boolean       | ''                       | ''
            int32                   | INT_8                   | 300     | 1       | byte          | 1                        | ''
            """)
    void eachTypeHasItsBounds(
            String stored, String annotation, String first, String second, String type, String min, String max) {
        SampleFile file = column(stored, annotation, first, second);

        assertThat(stats(file)).isEqualTo(bounds(min, max));
        assertThat(DataFiles.schemaOf(HADOOP, file.writeTo(folder.resolve("g"))).getFields())
                .singleElement()
                .satisfies(field -> assertThat(field.getType()).hasToString(type));
    }

    @Test
    void aFloatMaximumNeedsProofThatThereIsNoNaN() {
        Statistics._Fields nanCount = Statistics._Fields.findByName("nan_count");
        assertThat(stats(column("double", "", "1", "NaN"))).doesNotContain("maxValues", "NaN");
        assertThat(stats(column("float", "", "0.1", "2").stats(stats -> {
                    if (nanCount != null) {
                        stats.setFieldValue(nanCount, null);
                    }
                })))
                .isEqualTo(bounds("0.1", ""));
        if (nanCount != null) {
            assertThat(stats(column("double", "", "1", "2").stats(stats -> stats.setFieldValue(nanCount, 0L))))
                    .isEqualTo(bounds("1.0", "2.0"));
        }
    }

    @Test
    void theOlderFieldsCountOnlyForSignedNumbers() {
        Consumer<Statistics> older = stats -> stats.setMin(stats.getMin_value())
                .setMax(stats.getMax_value())
                .setMin_value((byte[]) null)
                .setMax_value((byte[]) null);

        assertThat(stats(column("int32", "", "1", "2").stats(older).footer(FileMetaData::unsetColumn_orders)))
                .isEqualTo(bounds("1", "2"));
        assertThat(stats(column("int32", "UINT_32", "1", "2").stats(older))).isEqualTo(bounds("", ""));
        assertThat(stats(column("binary", "STRING", "61", "62").stats(older))).isEqualTo(bounds("", ""));
        assertThat(stats(column("binary", "STRING", "61", "62").footer(FileMetaData::unsetColumn_orders)))
                .isEqualTo(bounds("", ""));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            parquet-mr version 1.13.1 (build db41831), true
            parquet-mr version 1.9.0 (build db41831),  false
            parquet-mr version 1.130.0,                false
            parquet-mr version 1.15.2-vendor-1,        false
            parquet-cpp-arrow version 25.0.0,          true
            parquet-cpp-arrow version 10.0.1,          false
            parquet-cpp-arrow version 99.0.0,          false
            parquet-cpp version 1.5.1-SNAPSHOT,        false
            DuckDB version v1.5.1 (build c5a1be0),     true
            DuckDB,                                    false
            Polars,                                    false
            ,                                          false
            """)
    void onlyTrustedWritersGiveMoreThanTheRowCount(String writer, boolean trusted) {
        assertThat(stats(column("int32", "", "1", "2").footer(footer -> footer.setCreated_by(writer))))
                .isEqualTo(trusted ? bounds("1", "2") : "{numRecords:3}");
    }

    /** The evidence for the oldest and the newest parquet-java, as CI runs this with both. */
    @ParameterizedTest
    @CsvSource({
        "int32, ''",
        "int32, UINT_32",
        "int64, ''",
        "int64, UINT_64",
        "int32, DATE",
        "double, ''",
        "float, ''",
        "int64, 'TIMESTAMP(MILLIS,true)'",
        "fixed_len_byte_array(2), 'DECIMAL(4,0)'",
        "binary, 'DECIMAL(38,0)'",
        "binary, STRING"
    })
    void parquetJavaIsRightOverManyPages(String stored, String annotation) {
        Random random = new Random(1);
        Comparator<Integer> order = annotation.startsWith("UINT") ? Integer::compareUnsigned : Integer::compare;
        IntFunction<String> text = number -> annotation.equals("STRING")
                ? HexFormat.of().formatHex(Character.toString(10_001 + number).getBytes(UTF_8))
                : annotation.startsWith("DECIMAL")
                        ? HexFormat.of().toHexDigits((short) number)
                        : Integer.toString(number);
        List<Integer> numbers = random.ints(45_000, -9999, 9999).boxed().toList();
        SampleFile many =
                column(stored, annotation, numbers.stream().map(text::apply).toArray(String[]::new));
        SampleFile extremes = column(
                stored,
                annotation,
                text.apply(Collections.min(numbers, order)),
                text.apply(Collections.max(numbers, order)));

        assertThat(stats(many))
                .contains("minValues")
                .isEqualTo(stats(extremes).replace("numRecords:3", "numRecords:45001"));
    }

    @Test
    void arrowIsNotTrustedWithStringsInsideStructs() {
        assertThat(stats(SampleFile.of("optional group s { optional int32 x; optional binary y (STRING); }")
                        .row(row -> row.addGroup("s").append("x", 4).append("y", "a"))
                        .footer(footer -> footer.setCreated_by("parquet-cpp-arrow version 25.0.0"))))
                .isEqualTo("{numRecords:1,minValues:{s:{x:4}},maxValues:{s:{x:4}},nullCount:{s:{x:0}}}");
    }

    @Test
    void whatContradictsItselfIsDropped() {
        for (long nulls : new long[] {-1, 3, 4}) {
            assertThat(stats(column("int32", "", "1", "2").stats(stats -> stats.setNull_count(nulls))))
                    .isEqualTo("{numRecords:3}");
        }
        assertThat(stats(column("int32", "", "1", "2").stats(stats -> stats.setNull_count(2))))
                .doesNotContain("Values");
        assertThat(stats(SampleFile.of("required int32 c;")
                        .row(row -> row.add("c", 1))
                        .row(row -> row.add("c", 1))
                        .stats(stats -> stats.setNull_count(1))))
                .isEqualTo("{numRecords:2}");
    }

    @Test
    void onlyAStringKeepsAnInexactBound() {
        Statistics._Fields exact = Statistics._Fields.findByName("is_max_value_exact");
        Assumptions.assumeTrue(exact != null);
        Consumer<Statistics> inexact = stats -> stats.setFieldValue(exact, false);

        assertThat(stats(column("int32", "", "1", "2").stats(inexact))).isEqualTo(bounds("1", ""));
        assertThat(stats(column("binary", "STRING", "61", "62").stats(inexact))).isEqualTo(bounds("a", "b"));
    }

    @Test
    void anUntrustedNullCountDecidesNothingAboutNotNull() {
        DataFiles files = DataFiles.of(
                DeltaLog.forTable(HADOOP, folder.toString()).createTable(StructType.fromSql("id BIGINT NOT NULL")));
        Consumer<FileMetaData> polars = footer -> footer.setCreated_by("Polars");
        var full = SampleFile.ofIds(1, 2).footer(polars).stats(stats -> stats.setNull_count(1));
        var withNulls = SampleFile.ofIds(1).nullRow().nullRow().footer(polars).stats(stats -> stats.setNull_count(0));

        assertThat(files.describe(full.writeTo(folder.resolve("f"))).getStats()).contains("{\"numRecords\":2}");
        assertThatThrownBy(() -> files.describe(withNulls.writeTo(folder.resolve("g"))))
                .hasMessageContaining("column 'id' is NOT NULL, but null in 2 of the file's rows");
    }

    @Test
    void plansSayWhichFilesGotNoBoundsAndWhy() {
        SampleFile polars = SampleFile.ofIds(1).footer(footer -> footer.setCreated_by("Polars"));
        String untrusted = "the writer 'Polars' is not known to write true ones";
        polars.writeTo(folder.resolve("a"));
        SampleFile.ofIds(1).stats(Statistics::clear).writeTo(folder.resolve("b"));
        SampleFile.ofIds(1).writeTo(folder.resolve("c"));
        DeltaLog log = DeltaLog.forTable(HADOOP, folder.toString());

        Convert convert = Convert.plan(log, StructType.of());
        convert.apply();
        Register register = Register.plan(
                log.snapshot(),
                DataFiles.of(log.snapshot())
                        .describeAll(List.of(
                                polars.writeTo(folder.resolve("d")),
                                SampleFile.ofIds(1).writeTo(folder.resolve("e")))));

        assertThat(convert.getFilesWithoutBounds().entrySet())
                .map(entry -> entry.getKey() + entry.getValue().getExamples())
                .containsExactly("the footer has none that can be used[b]", untrusted + "[a]");
        assertThat(register.getFilesWithoutBounds())
                .containsOnlyKeys(untrusted)
                .allSatisfy((reason, files) -> assertThat(files.getExamples()).containsExactly("d"));
    }

    @Test
    void doubtfulValuesGiveNoBounds() {

        assertThat(stats(column("int32", "", "1", "2").stats(stats -> stats.setMin_value(new byte[] {9, 0, 0, 0}))))
                .isEqualTo(bounds("", ""));
        assertThat(stats(column("int32", "", "1", "2").stats(stats -> stats.setMin_value(new byte[1]))))
                .isEqualTo(bounds("", "2"));
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.spark.legacyDateTime, '', ''",
        "org.apache.spark.version, 2.4.8, ''",
        "org.apache.spark.version, 3.5.0, 1422-06-03"
    })
    void earlyDatesOfAnotherCalendarAreLeftOut(String key, String value, String min) {
        assertThat(stats(column("int32", "DATE", "-200000", "0").key(key, value)))
                .isEqualTo(bounds(min, "1970-01-01"));
    }

    @Test
    void aBoundNeedsEveryRowGroupThatHasAValue() {
        byte[] nine = {9, 0, 0, 0};

        assertThat(stats(column("int32", "", "1", "2").twice().stats(stats -> stats.setMax_value(nine))))
                .isEqualTo("{numRecords:6,minValues:{c:1},maxValues:{c:9},nullCount:{c:2}}");
        assertThat(stats(column("int32", "", "1", "2").twice().stats(Statistics::clear)))
                .isEqualTo("{numRecords:6}");
        assertThat(stats(column("int32", "", "1", "2").twice().stats(stats -> {
                    stats.clear();
                    stats.setNull_count(3);
                })))
                .isEqualTo("{numRecords:6,minValues:{c:1},maxValues:{c:2},nullCount:{c:4}}");
    }

    @Test
    void structsHaveStatisticsAndCollectionsHaveNone() {
        SampleFile file = SampleFile.of("optional group s { required int32 x; repeated int32 many; } optional int32 z;")
                .row(row -> row.addGroup("s").append("x", 4).append("many", 1).append("many", 2))
                .nullRow();

        assertThat(stats(file))
                .isEqualTo("{numRecords:2,minValues:{s:{x:4}},maxValues:{s:{x:4}},nullCount:{s:{x:1},z:2}}");
        assertThat(stats(file, "delta.dataSkippingStatsColumns", "z")).isEqualTo("{numRecords:2,nullCount:{z:2}}");
        assertThat(stats(file, "delta.dataSkippingNumIndexedCols", "0")).isEqualTo("{numRecords:2}");
    }

    @Test
    void stringsAreCutToTheTablesLengthAndCollatedOnesHaveNoBounds() {
        assertThat(stats(column("binary", "STRING", "616161", "626262"), "delta.dataSkippingStringPrefixLength", "2"))
                .isEqualTo(bounds("aa", "bb\u007f"));
        String collated = "{'type':'struct','fields':[{'name':'c','type':'string','nullable':true,"
                + "'metadata':{'__COLLATIONS':{'c':'spark.UTF8_LCASE'}}}]}";
        assertThat(stats(column("binary", "STRING", "42", "61")
                        .key("org.apache.spark.sql.parquet.row.metadata", collated.replace('\'', '"'))))
                .isEqualTo(bounds("", ""));
    }
}
