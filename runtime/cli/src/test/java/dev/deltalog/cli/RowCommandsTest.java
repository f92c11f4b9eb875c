package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.datafiles.SampleFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that read or write rows. Version 0 has the ids 1 to 6, in two files of one partition and one of another. */
class RowCommandsTest {
    @TempDir
    Path table;

    @BeforeEach
    void createTable() {
        SampleFile.ofIds(1, 2).writeTo(table.resolve("at=a/first.parquet"));
        SampleFile.ofIds(3, 4).writeTo(table.resolve("at=a/second.parquet"));
        SampleFile.ofIds(5, 6).writeTo(table.resolve("at=b/third.parquet"));
        Run.of("convert", table, "--partition-by", "at STRING", "--apply").output();
    }

    private List<String> ids(Object... options) {
        return Run.of(Stream.concat(
                                Stream.of("query", table, "SELECT id FROM t ORDER BY id", "--json"), Stream.of(options))
                        .toArray())
                .values("id");
    }

    private void deleteTheFifthRow() {
        Run.of("alter", table, "--set", "delta.enableDeletionVectors=true", "--upgrade-protocol")
                .output();
        TableFixture fixture = new TableFixture(table);
        TableFixture.deleteRows(fixture.begin(), fixture.live("at=b/third.parquet"), 0)
                .commit("DELETE");
    }

    @Test
    void queryPrintsATable() {
        assertThat(Run.of(
                                "query",
                                table,
                                "SELECT \"at\", sum(id) * 3 AS n, NULL::TEXT AS \">x\", '' AS e FROM t GROUP BY 1 ORDER BY 1 DESC; -- all")
                        .output())
                .isEqualTo("at   n  >x    e\nb   33  NULL  ''\na   30  NULL  ''\n\n2 rows\n");
        assertThat(Run.of("query", table, "FROM t WHERE id < 0").output()).isEqualTo("0 rows\n");
        assertThat(Run.of("query", table, "DESCRIBE t", "--json").values("column_type"))
                .containsExactly("\"BIGINT\"", "\"VARCHAR\"");
    }

    @Test
    void queryTravelsAndFiltersFilesAndRows() throws IOException {
        deleteTheFifthRow();
        assertThat(ids()).containsExactly("1", "2", "3", "4", "6");
        assertThat(ids("--version", 0)).containsExactly("1", "2", "3", "4", "5", "6");

        Files.delete(table.resolve("at=a/first.parquet"));
        assertThat(ids("--where", "id > 3", "--zone", "UTC", "--temporary-space", "1MB"))
                .containsExactly("4", "6");
        assertThat(Run.of("query", table, "FROM t").errorWithStatus(1)).contains("first.parquet");
    }

    @Test
    void jsonHoldsEveryTypeExactly() {
        String cases = """
                9223372036854775807 | 9223372036854775807
                -170141183460469231731687303715884105727 | -170141183460469231731687303715884105727
                -0.0000000001::DECIMAL(38, 10) | -0.0000000001
                1234567890123456789012345678.0123456780 | 1234567890123456789012345678.0123456780
                0.1::FLOAT | 0.1
                '-0.0'::DOUBLE | -0.0
                ['nan'::DOUBLE, 'inf'::DOUBLE, '-inf'::DOUBLE, 1e300] | ["NaN","Infinity","-Infinity",1.0E300]
                'nan'::FLOAT | "NaN"
                true | true
                NULL::TIMESTAMP | null
                '2025-01-01 "a" ü' | "2025-01-01 \\"a\\" ü"
                '\\x00\\xff'::BLOB | "AP8="
                ''::BLOB | ""
                DATE '1582-10-10' | "1582-10-10"
                DATE '0001-01-01' - 1 | "0000-12-31"
                DATE '12345-01-02' | "+12345-01-02"
                DATE '-infinity' | "-infinity"
                TIMESTAMP '1582-10-10 01:02:03.000001' | "1582-10-10T01:02:03.000001"
                TIMESTAMP '2025-03-09 02:30:00' | "2025-03-09T02:30:00"
                '1969-12-31 23:59:59.123456789'::TIMESTAMP_NS | "1969-12-31T23:59:59.123456789"
                TIMESTAMPTZ '2025-11-02 07:30:00+01' | "2025-11-02T06:30:00Z"
                make_timestamptz(-70000000000000001) | "-0249-10-15T19:33:19.999999Z"
                make_timestamptz(9000000000000000001) | "+287168-08-24T16:00:00.000001Z"
                TIME '24:00:00' | "24:00:00"
                INTERVAL 3 DAY | "3 days"
                '[1]'::JSON | "[1]"
                (1.5, [(TIMESTAMPTZ '1582-10-10', MAP {1: 2})], 'a') | {"col1":1.5,"col2":[{"col1":"1582-10-10T00:00:00Z","col2":{"1":2}}],"col3":"a"}
                MAP {2: NULL, 1: ['a'::BLOB]} | {"2":null,"1":["YQ=="]}
                MAP {[1]: 1} | {"[1]":1}
                MAP {TIMESTAMP '1582-10-10': [NULL, DATE '0001-01-01']} | {"1582-10-10T00:00:00":[null,"0001-01-01"]}
                {'z $1': {'DATE': TIMESTAMP '1582-10-10'}, 'a" DATE,': NULL} | {"z $1":{"DATE":"1582-10-10T00:00:00"},"a\\" DATE,":null}
                """;
        List<String[]> pairs =
                cases.lines().map(line -> line.split(" \\| ", -1)).toList();
        String values = IntStream.range(0, pairs.size())
                .mapToObj(i -> pairs.get(i)[0] + " AS c" + i)
                .collect(Collectors.joining(", "));
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        Locale.setDefault(Locale.forLanguageTag("th-TH-u-ca-buddhist-nu-thai"));
        try {
            assertThat(Run.of("query", table, "SELECT " + values, "--json")
                            .output()
                            .split("^\\{\"c0\":|,\"c\\d+\":|}\n", -1))
                    .filteredOn(value -> !value.isEmpty())
                    .containsExactlyElementsOf(
                            pairs.stream().map(pair -> pair[1]).toList());
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }
    }

    @Test
    void columnsOfOneNameAreAllKept() {
        assertThat(Run.of("query", table, "SELECT 1 AS a, 2 AS a, 3 AS a_1", "--json")
                        .objects()
                        .get(0)
                        .asMap()
                        .values())
                .map(Object::toString)
                .containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void controlCharactersInValuesAndNamesAreEscaped() {
        String query = "SELECT chr(27) || '[2J' || chr(155) || chr(10) AS \"\033\", [chr(8238)] AS b";

        assertThat(List.of(Run.of("query", table, query), Run.of("query", table, query, "--json")))
                .allSatisfy(run -> assertThat(run.output())
                        .containsIgnoringCase("\\u001b[2J\\u009b")
                        .matches("[ -~\n]*"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "2|SELEC 1|syntax error at or near \"SELEC\"",
                "2|SELECT idd FROM t|\"idd\" not found",
                "2|SELECT * FROM orders|The table is called t",
                "2|SELECT id + \"at\" FROM t|No function matches",
                "2|SELECT summ(id) FROM t|The nearest is",
                "2|DROP VIEW t|a single SELECT",
                "2|SELECT 1; SELECT 2|a single SELECT",
                "1|SELECT \"at\"::INT FROM t|Could not convert"
            })
    void aMistakeIsOneShortLine(int status, String query, String message) {
        Run run = Run.of("query", table, query);

        assertThat(run.errorWithStatus(status))
                .contains(message)
                .doesNotContain("Exception", "query('")
                .hasSizeLessThan(200);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aFailureAfterTheFirstRowsIsNotTakenForTheEnd() {
        Run run = Run.of(
                "query",
                table,
                "SELECT if(range = 100000, error('too late'), 1)::HUGEINT AS a, 1::HUGEINT AS b, 2::HUGEINT AS c FROM range(200000)",
                "--json");

        assertThat(run.errorWithStatus(1)).contains("too late");
        assertThat(run.out()).startsWith("{\"a\":1,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--json", "--version=0"})
    void aClosedPipeEndsAnEndlessQueryQuietly(String option) {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), closed, err, false, false);

        assertThat(Main.run(terminal, "query", table.toString(), "FROM range(1000000000000)", option))
                .isZero();
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @Test
    void optimizeShowsItsPlanAndRewritesOnlyWithApply() {
        assertThat(Run.of("optimize", table).output())
                .contains("Would rewrite 2 files", "become 1 file.", "with --apply");
        assertThat(Run.of("optimize", table, "--where", "at = 'b'").output()).isEqualTo("Nothing to rewrite.\n");
        assertThat(Run.of("optimize", table, "--target-size", "10").output())
                .isEqualTo("Nothing to rewrite into files of up to 10 B.\n");
        assertThat(Run.of("optimize", table, "--memory-limit", "512").errorWithStatus(2))
                .contains("512 B is less than DuckDB needs");

        assertThat(Run.of("optimize", table, "--apply", "--memory-limit", "256MB")
                        .output())
                .contains("Rewrote 2 files", "Added 1 file", "Committed version 1.");
        assertThat(Run.of("files", table, "--json").objects()).hasSize(2);
        assertThat(ids()).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void aTimestampPartitionIsChosenInTheWritersZone(@TempDir Path hourly) {
        Run.of("create", hourly, "--schema", "id BIGINT, at TIMESTAMP", "--partition-by", "at")
                .output();
        String hour = "at = '2025-03-01 10:00:00'";

        assertThat(Run.of("optimize", hourly, "--where", hour).errorWithStatus(2))
                .contains("[at]", "zone");
        assertThat(Run.of("optimize", hourly, "--where", hour, "--zone", "UTC").output())
                .isEqualTo("Nothing to rewrite.\n");
    }

    @Test
    void aPurgeTakesALoneFileWithAVector() {
        deleteTheFifthRow();

        assertThat(Run.of("optimize", table, "--purge", "--where", "at = 'b'", "--apply", "--json")
                        .output())
                .contains(
                        "\"applied\":true,\"versions\":[3],\"numBins\":1",
                        "third.parquet",
                        "\"addedFiles\":{\"count\":1");
        assertThat(Run.of("files", table, "--json").output()).doesNotContain("deletionVector");
        assertThat(ids()).containsExactly("1", "2", "3", "4", "6");
    }

    @ParameterizedTest
    @CsvSource({
        "--where=id>1, Partition values alone",
        "--where=att=1, att",
        "--target-size=0, not a size",
        "--memory-limit=much, not a size"
    })
    void optimizeRefusesAWrongOption(String option, String message) {
        assertThat(Run.of("optimize", table, option, "--apply").errorWithStatus(2))
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource({"100, 100", "100B, 100", "1k, 1024", "' 128 MB', 134217728", "1.5GiB, 1610612736", "2Gi, 2147483648"})
    void sizesAreTakenAsPeopleTypeThem(String text, long bytes) {
        assertThat(new Converters.Size().convert(text)).isEqualTo(bytes);
    }

    @Test
    void maintainOptimizesOnlyIfAsked() {
        List<Object> add = new ArrayList<>(List.of("add", table));
        for (int id = 0; id < 120; id++) {
            SampleFile.ofIds(id).writeTo(table.resolve("at=a/" + id + ".parquet"));
            add.add("at=a/" + id + ".parquet");
        }
        Run.of(add.toArray()).output();
        List<String> ids = ids();

        assertThat(Run.of("maintain", table, "--apply").output()).doesNotContain("rewr");
        assertThat(Run.of("maintain", table, "--optimize").output()).contains("would rewrite 122 files");
        assertThat(Run.of("maintain", table, "--optimize", "--apply", "--json").output())
                .contains("\"rewrittenFiles\":{\"count\":122");
        assertThat(ids()).isEqualTo(ids);
    }

    @Test
    void analyzeTakesFromTheRowsWhatAFooterLacks() {
        SampleFile.ofIds(7, 8)
                .footer(footer -> footer.setCreated_by("an unknown writer"))
                .writeTo(table.resolve("at=c/bare.parquet"));
        assertThat(Run.of("add", table, "at=c/bare.parquet").status()).isZero();
        assertThat(Run.of("analyze", table, "--apply").status()).isZero();
        assertThat(Run.of("files", table, "--where", "id > 8").output()).contains("bare.parquet");

        assertThat(Run.of("analyze", table, "--from-rows", "--apply").output())
                .contains("Revised the statistics of 1 file");
        assertThat(Run.of("files", table, "--where", "id > 8").output()).doesNotContain("bare.parquet");
    }
}
