package dev.deltalog.runtime;

import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriftTest {
    private static final String NOT_COPIED = """
            // If the new add of removeRows, a restore or a clone must not have it, add @dev.deltalog.generator.NotInSuccessor
            // If remove() should carry it, declare it in RemoveFileSchema too, in place of this annotation.
            @dev.deltalog.generator.NotCopied
            """;

    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @Test
    void nullsFreeFormKeysAndOurOwnCheckpointsAreNoDrift() {
        table.commit(5, sampleAddLine("a", "'zzNull':null"), "{'commitInfo':{'clientVersion':'1'},'zzAction':null}");
        table.open().snapshot().checkpoint();

        assertThat(drift()).isEmpty();
    }

    @Test
    void countsFieldsActionsAndFeatures() {
        String vector =
                "'deletionVector':{'storageType':'i','pathOrInlineDv':'x','sizeInBytes':1,'cardinality':1,'zzCodec':'z'}";
        table.commit(5, sampleAddLine("a", "'zzOwner':'x'"));
        table.commit(6, sampleAddLine("b", "'zzOwner':'y'," + vector), "{'zzLease':{'holder':'h'}}");
        table.commit(
                7,
                "{'protocol':{'minReaderVersion':4,'minWriterVersion':7,'readerFeatures':['zzNew'],"
                        + "'writerFeatures':['zzNew','typeWidening-preview']}}");

        assertThat(drift())
                .extracting(
                        Drift::getKind,
                        Drift::getName,
                        Drift::getCount,
                        Drift::getFirstVersion,
                        drift -> drift.getSchemaName().orElse(""))
                .containsExactly(
                        tuple(DriftKind.FIELD, "add.zzOwner", 2L, 5L, "AddFileSchema"),
                        tuple(DriftKind.FIELD, "add.deletionVector.zzCodec", 1L, 6L, "DeletionVectorDescriptorSchema"),
                        tuple(DriftKind.ACTION, "zzLease", 1L, 6L, "SingleActionSchema"),
                        tuple(DriftKind.FEATURE, "reader version 4", 1L, 7L, ""),
                        tuple(DriftKind.FEATURE, "zzNew", 1L, 7L, ""));
        assertThat(drift().get(2).getNewSchemas().get("ZzLeaseActionSchema.java"))
                .contains("extends Action, Extensible", "Optional<String> getHolder();", "@Replayed(key = \"holder\")");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'a'|String",
                "true;false|Boolean",
                "1;5000000000|Long",
                "1;0.5|Double",
                "123456789012345678901234567890|JsonValue",
                "1;'a'|JsonValue",
                "[];[1]|List<Long>",
                "[]|List<JsonValue>",
                "[1,null]|JsonValue",
                "[[1]]|JsonValue",
                "{'a':'b'};{'c':null}|StringMap",
                "{'a':'b'};{'c':1}|ZzRecord",
                "[{'a':1}]|List<ZzRecord>"
            })
    void infersTheTypeThatFitsEveryValue(String values, String type) {
        table.commit(
                5,
                Arrays.stream(values.split(";", -1))
                        .map(value -> sampleAddLine("a", "'zz':" + value))
                        .toArray(String[]::new));

        assertThat(drift())
                .singleElement()
                .satisfies(drift -> assertThat(drift.getType()).contains(type));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "zzOwner||getZzOwner",
                "zz_owner-ID|\"zz_owner-ID\"|getZzOwnerId",
                "class|\"class\"|getClassField",
                "remove|\"remove\"|getRemoveField",
                "data_change|\"data_change\"|getDataChangeField",
                "9|\"9\"|getField9",
                "x\\u0022); */\\n\\\\u000a\\u001b é|\"x\\\"); */\\012\\\\u000a\\033 \\u00e9\"|getXU000a"
            })
    void theAccessorIsValidJavaWhateverTheName(String jsonName, String literal, String getter) {
        table.commit(5, sampleAddLine("a", "'" + jsonName + "':1"));

        assertThat(drift().get(0).getAccessor())
                .contains("/** Say here what this means. */\n" + NOT_COPIED
                        + (literal == null ? "" : "@dev.deltalog.generator.WireName(" + literal + ")\n")
                        + "java.util.Optional<Long> " + getter + "();");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'holder':'h','leaseId':'l','removed':false | @Replayed(key = "leaseId", removal = "removed")
            'note':'n','id':1                          | @Replayed(key = "id")
            'limit':1,'open':true                      | @Replayed
            """)
    void guessesHowAnActionIsReplayed(String members, String annotation) {
        table.commit(5, "{'zz':{" + members + "}}");
        assertThat(drift().get(0).getNewSchemas().get("ZzActionSchema.java").lines())
                .contains(annotation);
    }

    @Test
    void aFieldOfBothAddsAndRemovesGetsOneTypeAndIsCopied() {
        table.commit(5, sampleAddLine("a", "'zz':{'n':1}"), "{'remove':{'path':'b','zz':{'n':0.5}}}");
        assertThat(drift())
                .hasSize(2)
                .allSatisfy(drift -> assertThat(drift.getAccessor().orElseThrow())
                        .doesNotContain("NotCopied")
                        .endsWith("\njava.util.Optional<ZzRecord> getZz();"));
        assertThat(drift())
                .flatExtracting(drift -> drift.getNewSchemas().values())
                .singleElement()
                .asString()
                .contains("Optional<Double> getN();");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1,2]                   | Long
            []                      | JsonValue
            [[1]]                   | JsonValue
            [{'txn':{'a':1},'n':1}] | ZzEntryRecord
            """)
    void anActionMayBeAnArray(String value, String element) {
        table.commit(5, "{'zz':" + value + "}");

        Drift found = drift().get(0);
        assertThat(found.getAccessor().orElseThrow()).endsWith("Optional<ZzAction> getZz();");
        assertThat(found.getNewSchemas().get("ZzActionSchema.java"))
                .contains("@WireType(array = true)", "extends Action permits", "List<" + element + "> getEntries();");
        assertThat(found.getNewSchemas().values()).noneMatch(source -> source.contains("SetTransaction"));
    }

    @Test
    void knownActionsInAnArrayKeepTheirClasses() {
        table.commit(5, "{'zz':[{'txn':{'appId':'a','version':1,'zzNote':'n'}},{'zzRoot':{'size':1}}]}");

        assertThat(drift())
                .extracting(Drift::getName, drift -> drift.getSchemaName().orElseThrow())
                .containsExactly(tuple("zz", "SingleActionSchema"), tuple("zz.txn.zzNote", "SetTransactionSchema"));
        assertThat(drift().get(0).getNewSchemas().get("ZzEntryRecordSchema.java"))
                .contains(
                        "(oneOf = true)", "Optional<SetTransaction> getTxn();", "Optional<ZzRootRecord> getZzRoot();");
    }

    @Test
    void namesThatNoSchemaCanDeclareGetNoAccessor() {
        table.commit(5, sampleAddLine("a", "'':1,'SIZE':1"), "{'zzNotAnObject':1}");

        assertThat(drift())
                .hasSize(3)
                .allSatisfy(drift -> assertThat(drift.getAccessor()).isEmpty());
    }

    @Test
    void aTornCommitIsAnErrorAndNotAnAllClear() {
        table.commit(5, "{'add':{'zz':");

        assertThatThrownBy(this::drift).isInstanceOf(CorruptLogException.class).hasMessageContaining("5.json, line 2");
    }

    private List<Drift> drift() {
        return Drift.find(table.open());
    }
}
