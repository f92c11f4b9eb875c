package dev.deltalog.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionJsonTest {
    private static final SetTransaction TXN =
            SetTransaction.builder().appId("app").version(3).build();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"future\":{\"n\":1.10,\"big\":123456789012345678901234567890,\"e\":1E400,\"z\":-0,\"list\":[null,{}]}}",
                "{\"txn\":{\"appId\":\"a\",\"version\":1,\"newField\":[1]},\"future\":true}",
                "{\"remove\":{\"path\":\"a\",\"dataChange\":false}}",
                "{\"remove\":{\"path\":\"a\",\"dataChange\":false,\"extendedFileMetadata\":false,\"tags\":{\"k\":null}}}",
                "{\"remove\":{\"path\":\"a\"}}",
                "{\"add\":{\"path\":\"a\",\"size\":1}}",
                "{\"cdc\":{\"path\":\"a\",\"size\":1}}",
                "{\"sidecar\":{\"path\":\"a\",\"sizeInBytes\":1}}",
                "{\"metaData\":{}}",
                "{\"metaData\":{\"format\":{},\"partitionColumns\":[]}}",
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[]}}",
                "{\"commitInfo\":{\"operation\":\"X\",\"timestamp\":\"noon\",\"tags\":{\"n\":1},\"operationMetrics\":[]}}",
                "{\"txn\":{\"appId\":\"half \\ud83d pair\",\"version\":1}}"
            })
    void isLossless(String json) throws IOException {
        SingleAction line = ActionJson.read(json);
        assertThat(ActionJson.write(line)).isEqualTo(json);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ActionJson.writeLines(List.of(line, line), bytes);
        assertThat(bytes.toString(UTF_8).lines().map(ActionJson::read)).containsExactly(line, line);
    }

    @Test
    void requiredFieldsThatSparkDoesWithoutTakeItsValuesButBuildersDemandThem() {
        AddFile add = (AddFile)
                ActionJson.read("{\"add\":{\"path\":\"a\",\"size\":1}}").unwrap();
        RemoveFile remove =
                (RemoveFile) ActionJson.read("{\"remove\":{\"path\":\"a\"}}").unwrap();

        assertThat(add.getPartitionValues()).isEmpty();
        assertThat(add.getModificationTime()).isZero();
        assertThat(add.isDataChange()).isFalse();
        assertThat(remove.isDataChange()).isTrue();
        assertThat(ActionJson.write(remove.withDataChange(false))).contains("\"dataChange\":false");
        assertThatThrownBy(() -> RemoveFile.builder().path("a").build()).hasMessageContaining("dataChange");
    }

    @Test
    void unknownFieldsCountInEquals() {
        assertThat(ActionJson.read("{\"txn\":{\"appId\":\"app\",\"version\":3,\"x\":1}}")
                        .unwrap())
                .isNotEqualTo(TXN);
    }

    @Test
    void aFieldThatWasAbsentIsWrittenOnceItIsSet() {
        Metadata incomplete = ActionJson.read("{\"metaData\":{}}").getMetaData().orElseThrow();
        assertThat(incomplete.getPartitionColumns()).isEmpty();
        assertThat(ActionJson.write(incomplete.withId("t"))).isEqualTo("{\"metaData\":{\"id\":\"t\"}}");
    }

    @Test
    void aCommitInfoKeyOfAnUnusualTypeReadsAsAbsentAndIsNeverWrittenTwice() {
        CommitInfo info = (CommitInfo)
                ActionJson.read("{\"commitInfo\":{\"timestamp\":\"noon\"}}").unwrap();
        assertThat(info.getTimestamp()).isEmpty();
        assertThat(info.getUnknownFields().get("timestamp")).contains(JsonValue.of("noon"));
        assertThat(ActionJson.write(info.withTimestamp(5))).isEqualTo("{\"commitInfo\":{\"timestamp\":5}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"timestamp\":\"noon\",\"timestamp\":5", "\"timestamp\":5,\"timestamp\":\"noon\""})
    void ofARepeatedCommitInfoKeyOnlyTheLastCounts(String members) {
        String last = members.substring(members.indexOf(',') + 1);
        assertThat(ActionJson.read("{\"commitInfo\":{" + members + "}}"))
                .isEqualTo(ActionJson.read("{\"commitInfo\":{" + last + "}}"));
    }

    @Test
    void statisticsLoggedAsAnObjectReadAsTheirText() {
        SingleAction line =
                ActionJson.read("{\"remove\":{\"path\":\"a\",\"dataChange\":true,\"stats\":{\"x\": 1.50}}}");
        assertThat(line.getRemove().flatMap(RemoveFile::getStats)).contains("{\"x\":1.50}");
    }

    @Test
    void unwrapUndoesWrapAlsoForAnUnknownAction() {
        assertThat(TXN.wrap().unwrap()).isSameAs(TXN);
        SingleAction unknown = ActionJson.read("{\"future\":{}}");
        assertThat(unknown.unwrap().wrap()).isEqualTo(unknown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "{} {}", "{}x"})
    void textMustHoldExactlyOneAction(String json) {
        assertThatThrownBy(() -> ActionJson.read(json)).isInstanceOf(DeltaLogException.class);
    }

    record Event(
            SetTransaction plain,
            Map<String, List<SingleAction>> lines,
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Action any) {}

    @Test
    void aPlainObjectMapperUsesTheWireFormInsideAUsersClass() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Event event = new Event(TXN, Map.of("v1", List.of(TXN.wrap())), TXN);
        String json = mapper.writeValueAsString(event);
        assertThat(json).contains("\"plain\":{\"appId\":\"app\",\"version\":3}", "[" + ActionJson.write(TXN) + "]");
        assertThat(mapper.readValue(json, Event.class)).isEqualTo(event);
        assertThat(mapper.treeToValue(mapper.valueToTree(event), Event.class)).isEqualTo(event);
        assertThatThrownBy(() -> mapper.readValue(json.replace("3", "\"3\""), Event.class))
                .isInstanceOf(JsonMappingException.class)
                .hasMessageContaining("plain.version");
    }

    @Test
    void aValueOwnsItsLists() {
        List<String> features = new ArrayList<>(List.of("a"));
        Protocol protocol = Protocol.builder()
                .minReaderVersion(3)
                .minWriterVersion(7)
                .readerFeatures(features)
                .writerFeatures(features)
                .build();
        features.add("b");
        assertThat(protocol.getReaderFeatures()).contains(List.of("a"));
        assertThatThrownBy(() -> protocol.getWriterFeatures().orElseThrow().clear())
                .isInstanceOf(UnsupportedOperationException.class);
    }
}
