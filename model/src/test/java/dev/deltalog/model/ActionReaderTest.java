package dev.deltalog.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.core.json.PackageVersion;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActionReaderTest {
    private static final String ADD =
            "{\"add\":{\"path\":\"día/文😀.parquet\",\"partitionValues\":{\"k\":null},\"size\":1,\"modificationTime\":2,\"dataChange\":true}}";
    private static final String TXN = "{\"txn\":{\"appId\":\"app\",\"version\":3}}";
    private static final String CLEAN = TXN + "\n" + ADD + "\n";

    private static List<SingleAction> read(InputStream bytes) {
        try (ActionReader reader = ActionReader.of(bytes, "7.json")) {
            return reader.stream().toList();
        }
    }

    private static List<SingleAction> read(byte[] bytes) {
        return read(new ByteArrayInputStream(bytes));
    }

    private static List<SingleAction> read(String text) {
        return read(text.getBytes(UTF_8));
    }

    static List<String> sameAsClean() throws IOException {
        ObjectMapper json = new ObjectMapper();
        return List.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                "\uFEFF" + CLEAN,
                "\n" + CLEAN.replace("\n", "\n \t\n\n"),
                CLEAN.strip(),
                json.readTree(TXN).toPrettyString() + "\n" + json.readTree(ADD).toPrettyString(),
                "{\"txn\":{\"version\":3,\"appId\":\"\\u0061pp\"}}\n" + ADD,
                "{\"add\":null,\"future\":null,\"txn\":{\"appId\":\"app\",\"lastUpdated\":null,\"version\":3}}\n"
                        + ADD);
    }

    @ParameterizedTest
    @MethodSource("sameAsClean")
    void layoutDoesNotMatter(String text) {
        assertThat(read(text)).containsExactly(ActionJson.read(TXN), ActionJson.read(ADD));
    }

    @Test
    void charactersMaySpanReads() {
        InputStream trickle = new ByteArrayInputStream(("\uFEFF" + CLEAN).getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, 1));
            }
        };
        assertThat(read(trickle).get(1).getAdd().map(AddFile::getPath)).contains("día/文😀.parquet");
    }

    static List<Arguments> faults() {
        return List.of(
                arguments(ADD.substring(0, 30), "field add", "truncated"),
                arguments(ADD.substring(0, ADD.length() - 1) + "\n", "field add", "truncated"),
                arguments(
                        ADD.replace(":1,", ":\"1\","),
                        "field add.size",
                        "expected an integer, but found the string \"1\""),
                arguments(ADD.replace(":1,", ":1.0,"), "field add.size", "found 1.0"),
                arguments(ADD.replace(":1,", ":9223372036854775808,"), "field add.size", "out of range"),
                arguments(ADD.replace("true", "1"), "field add.dataChange", "true or false"),
                arguments(ADD.replace("null", "5"), "field add.partitionValues.k", "expected a string"),
                arguments(ADD.replace("null", "null,\"k\":\"v\""), "field add.partitionValues", "appears twice"),
                arguments(ADD.replace("\"size\":1,", ""), "field add.size", "required"),
                arguments(ADD.replace(":1,", ":null,"), "field add.size", "required"),
                arguments(ADD.replace(":1,", ":1,\"size\":2,"), "field add.size", "appears twice"),
                arguments(ADD.replace("día/文😀.parquet", ""), "field add", "cannot be empty"),
                arguments("{\"remove\":{\"dataChange\":true}}", "field remove.path", "required"),
                arguments(
                        "{\"protocol\":{\"minReaderVersion\":2147483648}}",
                        "protocol.minReaderVersion",
                        "out of range"),
                arguments(
                        "{\"metaData\":{\"partitionColumns\":[\"a\",null]}}",
                        "metaData.partitionColumns[1]",
                        "found null"),
                arguments("{\"commitInfo\":{}," + TXN.substring(1), "", "two actions"),
                arguments("[" + ADD + "]", "", "expected an object, but found an array"),
                arguments("null", "", "expected an object"),
                arguments("garbage", "", "invalid JSON"),
                arguments("{\"commitInfo\":" + "{\"a\":".repeat(600), "field commitInfo.a", "limit of 500"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultNamesFileLineFieldAndCause(String line, String field, String cause) {
        assertThatThrownBy(() -> read(TXN + "\n" + line))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageStartingWith("7.json, line 2")
                .hasMessageContainingAll(field, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ff", "e9", "c3", "e4b8", "f09f98", "80"})
    void invalidUtf8IsRefused(String hex) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write((CLEAN.repeat(200) + "{\"txn\":{\"appId\":\"").getBytes(UTF_8));
        bytes.write(java.util.HexFormat.of().parseHex(hex));
        bytes.write("\",\"version\":1}}".getBytes(UTF_8));
        assertThatThrownBy(() -> read(bytes.toByteArray()))
                .hasMessageStartingWith("7.json, line 401, field txn.appId: invalid UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c080", "e08080", "eda080", "f4908080"})
    void overlongFormsSurrogatesAndValuesBeyondUnicodeAreRefused(String hex) throws IOException {
        assumeTrue(PackageVersion.VERSION.getMinorVersion() >= 23, "older versions of Jackson may accept these");
        invalidUtf8IsRefused(hex);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "UTF-32LE", "ISO-8859-1"})
    void anotherEncodingIsRefused(String encoding) {
        assertThatThrownBy(() -> read(CLEAN.getBytes(Charset.forName(encoding))))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("7.json, line ", "UTF-8");
    }

    @Test
    void aReaderDoesNotGoOnPastAFault() {
        try (ActionReader reader =
                ActionReader.of(new ByteArrayInputStream(("\n" + TXN + "\n5\n" + ADD).getBytes(UTF_8)), "in")) {
            assertThat(reader.next().getTxn()).isPresent();
            assertThat(reader.line()).isEqualTo(2);
            assertThatThrownBy(reader::hasNext).hasMessageContaining("line 3");
            assertThatThrownBy(reader::next).hasMessageContaining("line 3");
        }
    }

    @Test
    void aThirtyMegabyteStringIsRead() {
        String note = "x".repeat(30_000_000);
        assertThat(read("{\"commitInfo\":{\"userMetadata\":\"" + note + "\"}}")
                        .get(0)
                        .getCommitInfo()
                        .flatMap(CommitInfo::getUserMetadata)
                        .map(note::equals))
                .contains(true);
    }

    @Test
    void nestingUpToTheLimitIsReadAndWritten() {
        String deep = "{\"commitInfo\":" + "{\"a\":".repeat(499) + "1" + "}".repeat(500);
        assertThat(ActionJson.write(read(deep).get(0))).isEqualTo(deep);
    }

    @Test
    void anEndlessActionIsRefusedAtTheLimit() {
        InputStream blanks = new InputStream() {
            @Override
            public int read() {
                return ' ';
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                Arrays.fill(buffer, offset, offset + length, (byte) ' ');
                return length;
            }
        };
        InputStream endless =
                new SequenceInputStream(new ByteArrayInputStream("{\"commitInfo\":{".getBytes(UTF_8)), blanks);
        assertThatThrownBy(() -> read(endless)).hasMessageContainingAll("7.json, line 1", "256 MiB");
    }
}
