package dev.deltalog.runtime.datafiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFilesTest {
    private static final Configuration HADOOP = new Configuration(false);

    @TempDir
    Path folder;

    private Transaction table(String columns, String... partitionColumns) {
        return DeltaLog.forTable(HADOOP, folder.resolve("t").toString())
                .createTable(StructType.fromSql(columns), partitionColumns);
    }

    /** Its column {@code id} has the physical name {@code col-1} and the id 1. */
    private DataFiles mapped(String mode) {
        StructField id = StructType.fromSql("id BIGINT").getFields().get(0).withColumnMapping(1, "col-1");
        return DataFiles.of(DeltaLog.forTable(HADOOP, folder.resolve("t").toString())
                .createTable(Metadata.builder()
                        .schemaString(StructType.of(id).toJson())
                        .configuration(StringMap.of().with("delta.columnMapping.mode", mode))
                        .build()));
    }

    private org.apache.hadoop.fs.Path empty(String fields) {
        return SampleFile.of(fields).writeTo(folder.resolve("t/f.parquet"));
    }

    @Test
    void anAddHasTheEscapedPathAndTheFilesSizeAndTime() throws IOException {
        Path file = folder.resolve("t/at=12:30/50% off #1.parquet");
        SampleFile.ofIds(1).writeTo(file);

        AddFile add = DataFiles.of(table("id BIGINT, day DATE, n INT", "day", "n"))
                .describe("at=12:30/50% off #1.parquet", Map.of("DAY", "2025-03-01", "n", 7L));

        assertThat(add.getPath()).isEqualTo("at=12%3A30/50%25%20off%20%231.parquet");
        assertThat(add.getSize()).isEqualTo(Files.size(file));
        assertThat(add.getModificationTime())
                .isEqualTo(Files.getLastModifiedTime(file).toMillis());
        assertThat(add.getPartitionValues()).isEqualTo(Map.of("day", "2025-03-01", "n", "7"));
        assertThat(add.isDataChange()).isTrue();
    }

    @Test
    void partitionValuesComeFromDirectories() {
        DataFiles files = DataFiles.of(table("id BIGINT, k STRING", "k"));
        List<AddFile> adds = files.describeAll(
                Stream.of("t/K=a%3Ab c+d%/f", "t/x=1/k=__HIVE_DEFAULT_PARTITION__/f", "elsewhere/k=caf%C3%A9=/f")
                        .map(path -> SampleFile.ofIds(1).writeTo(folder.resolve(path)))
                        .toList());

        assertThat(adds)
                .extracting(add -> add.getPartitionValues().get("k"))
                .containsExactly("a:b c+d%", null, "café=");
        assertThat(adds.get(2).getPath()).startsWith("file:/");
        assertThatThrownBy(() -> files.describe(SampleFile.ofIds(1).writeTo(folder.resolve("t/f"))))
                .hasMessageContaining("no directory on its path is named k=VALUE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a BIGINT               | optional int32 a;                             | column 'a' is integer in the file, and long in the table
            a DECIMAL(9,2)         | optional int32 a (DECIMAL(9,0));              | is decimal(9,0) in the file, and decimal(9,2)
            a TINYINT              | optional int32 a;                             | is integer in the file, and byte
            a STRING               | optional binary a;                            | is binary in the file, and string
            a TIMESTAMP            | optional int64 a (TIMESTAMP(MICROS,false));   | is timestamp_ntz in the file
            a TIMESTAMP            | optional int64 a (TIMESTAMP(NANOS,true));     | is Parquet's INT64 (TIMESTAMP_NANOS) in the file
            s STRUCT<x: INT>       | optional group s { optional binary x; }       | column 's.x' is binary
            s ARRAY<INT>           | repeated int64 s;                             | column 's.element' is long
            s ARRAY<INT>           | optional group s { optional int32 x; }        | column 's' is a struct in the file
            s ARRAY<INT>           | optional group s (LIST) { optional int32 x; } | is a malformed list or map
            amount INT             | optional int32 amout;                         | 'amout', which the table lacks. The nearest name there is 'amount'
            a INT, b INT NOT NULL  | optional int32 a;                             | it lacks column 'b', which is NOT NULL
            a INT                  | optional int32 a; optional int32 A;           | twice
            v VARIANT              | optional group v { required binary metadata; optional int32 typed_value; } | delta.enableVariantShredding
            """)
    void aMisfitNamesTheFileAndTheColumn(String columns, String fields, String message) {
        assertThatThrownBy(() -> DataFiles.of(table(columns)).describe(empty(fields)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("f.parquet does not fit the table", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repeated int32 a;                                                               | a ARRAY<INT>
            optional group a (LIST) { repeated int32 element; }                             | a ARRAY<INT>
            optional group a (LIST) { repeated group bag { optional int32 item; } }         | a ARRAY<INT>
            optional group a (LIST) { repeated group array { required int32 x; } }          | a ARRAY<STRUCT<x: INT>>
            optional group a (LIST) { repeated group a_tuple { required int32 x; } }        | a ARRAY<STRUCT<x: INT>>
            optional group a (LIST) { repeated group e { required int32 x; optional float y; } } | a ARRAY<STRUCT<x: INT, y: FLOAT>>
            required group a (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int96 v; } } | a MAP<INT, TIMESTAMP>
            """)
    void everyLayoutOfCollectionsIsUnderstood(String fields, String columns) {
        assertThat(DataFiles.schemaOf(HADOOP, empty(fields))).isEqualTo(StructType.fromSql(columns));
        assertThat(DataFiles.of(table(columns)).describe(empty(fields)).numPhysicalRecords())
                .contains(0L);
    }

    @Test
    void aNarrowerOrMissingColumnFitsWhereReadersCope() {
        var file = SampleFile.of("optional int32 A (INT_8); optional int32 d (DATE);")
                .row(row -> row.append("A", 3).append("d", 1))
                .writeTo(folder.resolve("t/f"));
        Transaction table = table("a INT, d TIMESTAMP_NTZ, s STRUCT<x: INT>").addFeature("typeWidening");

        assertThat(DataFiles.of(table).describe(file).getStats().orElseThrow().replace("\"", ""))
                .contains("minValues:{a:3,d:1970-01-02T00:00:00.000}", "nullCount:{a:0,d:0,s:{x:1}}");
    }

    @Test
    void rowsThatContradictTheTableAreRefused() {
        var withNull = SampleFile.ofIds(1).nullRow().writeTo(folder.resolve("t/f"));
        var oneAndTwo = SampleFile.ofIds(1, 2).writeTo(folder.resolve("t/g"));

        assertThatThrownBy(() -> DataFiles.of(table("id BIGINT NOT NULL")).describe(withNull))
                .hasMessageContaining("column 'id' is NOT NULL, but null in 1 of the file's rows");
        assertThat(DataFiles.of(table("id BIGINT NOT NULL")).describe(oneAndTwo).numPhysicalRecords())
                .contains(2L);
        assertThatThrownBy(() -> DataFiles.of(table("id BIGINT, x INT", "id")).describe(oneAndTwo, Map.of("id", 3)))
                .hasMessageContaining(
                        "its partition has id = '3', but its own column of that name holds values from '1' up to '2'");
    }

    @Test
    void aColumnOfTheNullTypeFitsOnlyVoid() {
        // Older versions of parquet-java cannot spell this type in a schema.
        var file = SampleFile.of("optional int32 n;")
                .footer(footer -> footer.getSchema().get(1).setLogicalType(LogicalType.UNKNOWN(new NullType())))
                .writeTo(folder.resolve("t/f"));

        assertThat(DataFiles.schemaOf(HADOOP, file)).isEqualTo(StructType.fromSql("n VOID"));
        assertThatThrownBy(() -> DataFiles.of(table("n STRING")).describe(file))
                .hasMessageContaining("column 'n' has Parquet's null type");
    }

    @Test
    void columnMappingNeedsPhysicalNamesAndRightIds() {
        assertThatThrownBy(() -> mapped("name").describe(empty("optional int64 id;")))
                .hasMessageContainingAll("column 'id' is under its logical name", "'col-1'");
        assertThatThrownBy(() -> mapped("name").describe(empty("optional int64 col-1 = 2;")))
                .hasMessageContaining("column 'id' has the field id 2 in the file, and the id 1 in the table");
        assertThatThrownBy(() -> mapped("id").describe(empty("optional int64 col-1;")))
                .hasMessageContaining("column 'id' has no field id");
        assertThat(mapped("name").describe(empty("optional int64 col-1;")).getStats())
                .contains("{\"numRecords\":0,\"nullCount\":{\"col-1\":0}}");
    }

    @Test
    void theWritersSchemaLeavesOutPartitionsAndVoid() {
        DataFiles files = DataFiles.of(table("p INT, id BIGINT NOT NULL, n VOID, d DECIMAL(19,2), v VARIANT", "p"));

        assertThat(files.parquetSchema()).isEqualTo(MessageTypeParser.parseMessageType("""
                message table { required int64 id; optional fixed_len_byte_array(9) d (DECIMAL(19,2));
                  optional group v { required binary value; required binary metadata; } }"""));
        assertThatThrownBy(DataFiles.of(table("id INT, a ARRAY<STRUCT<x: INT, n: VOID>>"))::parquetSchema)
                .hasMessageContaining("column 'a' has a void inside");
    }

    @Test
    void icebergFilesHoldNestedIdsAndThePartitionColumnsLast() {
        DataFiles files = DataFiles.of(table("p INT, m MAP<INT, ARRAY<INT>>", "p")
                .setProperty("delta.columnMapping.mode", "id")
                .setProperty("delta.enableIcebergCompatV2", "true"));
        String fields = files.parquetSchema().toString().replaceAll("(?s)^message table \\{(.*)}\\s*$", "$1");

        assertThat(fields.replaceAll("col-[-0-9a-f]+", "col")).isEqualToIgnoringWhitespace("""
                        optional group col (MAP) = 2 { repeated group key_value { required int32 key = 3;
                          optional group value (LIST) = 4 { repeated group list { optional int32 element = 5; } } } }
                        optional int32 col = 1;""");
        assertThat(files.describe(empty(fields), Map.of("p", 1))
                        .getPartitionValues()
                        .keySet())
                .singleElement()
                .matches(key -> key.startsWith("col-"));
        assertThatThrownBy(() -> files.describe(empty(fields.replace(" = 5", "")), Map.of("p", 1)))
                .hasMessageContaining("column 'm.value.element' has no field id");
        assertThatThrownBy(() -> files.describe(empty(fields.replaceAll("optional int32 col.*", "")), Map.of("p", 1)))
                .hasMessageContaining("must hold the partition columns");
    }

    @Test
    void whatIsNoParquetFileIsNamed() throws IOException {
        DataFiles files = DataFiles.of(table("id BIGINT"));
        SampleFile.ofIds(1).footer(footer -> footer.setNum_rows(5)).writeTo(folder.resolve("t/d/short"));
        Files.writeString(folder.resolve("t/text"), "id\n1\n2\n3\n4\n5\n6\n");
        Files.writeString(folder.resolve("t/garbled"), "PAR1\177\177\177\177\4\0\0\0PAR1");

        Map.of(
                        "none", "There is no file",
                        "d", "is not a plain file",
                        "d/short", "row groups are missing",
                        "text", "is not Parquet",
                        "garbled", "cannot be decoded")
                .forEach((name, message) -> assertThatThrownBy(() -> files.describe(name, Map.of()))
                        .isExactlyInstanceOf(DeltaLogException.class)
                        .hasMessageContainingAll(name, message));
        assertThatThrownBy(() -> DataFiles.schemaOf(HADOOP, empty("optional int32 t (TIME(MILLIS,true));")))
                .hasMessageContaining("column 't' is Parquet's INT32 (TIME), for which Delta has no type");
    }
}
