package dev.deltalog.suites.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Verification holds another writer's commits to the rules whose breach changes rows. */
class BrokenRulesTest {
    private static final String VECTORS =
            "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['deletionVectors','columnMapping'],"
                    + "'writerFeatures':['deletionVectors','columnMapping','appendOnly']}}";
    private static final String RESTORE = "{'commitInfo':{'operation':'RESTORE'}}";
    private static final String PARTITIONED = "'partitionColumns':['p']";
    private static final String MAPPED =
            ",'configuration':{'delta.columnMapping.mode':'name','delta.columnMapping.maxColumnId':'5'}";
    private static final String ID = column("id", "long", "");
    private static final String P = column("p", "integer", "");

    private Path root;

    /** The file a has 30 rows, of which a vector deletes 6. The file b has 30 and no vector. */
    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        root = folder;
        Files.createDirectories(root.resolve("_delta_log"));
        commit(0, VECTORS, metadata(PARTITIONED, ID, P), add("a", 6, true), add("b", 0, true));
    }

    static Stream<Arguments> breaches() {
        return Stream.of(
                arguments("remove-matches-vector", List.of(remove("a", 0, true))),
                arguments("remove-matches-vector", List.of(remove("a", 7, true))),
                arguments("remove-matches-vector", List.of(remove("b", 7, true))),
                arguments("path-live-once", List.of(add("a", 7, true))),
                arguments("path-live-once", List.of(add("b", 7, true))),
                arguments("path-unique", List.of(add("c", 0, true), add("c", 7, true))),
                arguments("add-beside-remove", List.of(add("b", 0, true), remove("b", 0, true))),
                arguments("remove-live-beside-add", List.of(remove("gone", 0, true), add("c", 0, true))),
                arguments("rearranged-rows-differ", List.of(remove("a", 6, false), add("c", 0, false))),
                arguments("rows-appear-unseen", List.of(add("c", 0, false))),
                arguments("rows-vanish-unseen", List.of(remove("b", 0, false))),
                arguments("vector-row-count", List.of(add("c", 31, true))),
                arguments("vector-shrinks", List.of(remove("a", 6, true), add("a", 2, true))),
                arguments(
                        "vector-feature",
                        List.of("{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}", add("c", 1, true))),
                arguments("size-zero", List.of(add("c", 0, true).replace("'size':9", "'size':0"))),
                arguments("partition-keys", List.of(add("c", 0, true).replace("'p':", "'q':"))),
                arguments("partition-value", List.of(add("c", 0, true).replace("'p':'1'", "'p':'x'"))),
                arguments(
                        "stats-consistent",
                        List.of(add("c", 0, true).replace(":30", ":30,\\'nullCount\\':{\\'id\\':31}"))),
                arguments("partitioning-kept", List.of(metadata("'partitionColumns':[]", ID, P))),
                arguments("type-change", List.of(metadata(PARTITIONED, column("id", "string", ""), P))),
                arguments("drop-needs-mapping", List.of(metadata(PARTITIONED, column("key", "long", ""), P))),
                arguments(
                        "column-identity-kept",
                        List.of(metadata(
                                PARTITIONED + MAPPED,
                                mapped("id", "long", 1, "col-1"),
                                mapped("p", "integer", 2, "p")))),
                arguments(
                        "column-ids-unique",
                        List.of(metadata(
                                PARTITIONED + MAPPED, mapped("id", "long", 1, "id"), mapped("p", "integer", 1, "p")))),
                arguments(
                        "column-mapping-mode",
                        List.of(metadata(
                                PARTITIONED + MAPPED.replace("'name'", "'id'"),
                                mapped("id", "long", 1, "id"),
                                mapped("p", "integer", 2, "p")))));
    }

    @ParameterizedTest
    @MethodSource("breaches")
    void namesTheRuleAndTheCommit(String rule, List<String> lines) throws IOException {
        commit(1, lines.toArray(String[]::new));

        assertThat(problems()).singleElement().satisfies(problem -> {
            assertThat(problem.getKind()).isEqualTo(LogProblemKind.BROKEN_RULE);
            assertThat(problem.getVersion()).contains(1L);
            assertThat(problem.getMessage())
                    .startsWith("00000000000000000001.json")
                    .endsWith("[" + rule + "]");
        });
    }

    static Stream<List<String>> harmless() {
        return Stream.of(
                List.of(remove("gone", 0, true)),
                List.of(add("c", 0, true), add("c", 0, true), remove("b", 0, true), remove("b", 0, true)),
                List.of(add("a", 7, true), remove("a", 6, true)),
                List.of(add("a", 6, false)),
                List.of(remove("a", 6, false), add("c", 0, false).replace(":30", ":24")),
                List.of(remove("a", 6, true), add("a", 0, true), RESTORE),
                List.of(
                        metadata("'partitionColumns':[]", column("id", "string", "")),
                        remove("a", 6, true),
                        remove("b", 0, true)));
    }

    @ParameterizedTest
    @MethodSource("harmless")
    void whatChangesNoRowUnaskedIsSound(List<String> lines) throws IOException {
        commit(1, lines.toArray(String[]::new));

        assertThat(problems()).isEmpty();
    }

    @Test
    void findsADeleteFromAnAppendOnlyTable() throws IOException {
        commit(1, metadata(PARTITIONED + ",'configuration':{'delta.appendOnly':'true'}", ID, P));
        commit(2, remove("b", 0, true));

        assertThat(problems()).singleElement().asString().contains("[append-only]");
    }

    @Test
    void aPathThatIsLiveTwiceIsFoundAfterItsCommitIsCleanedUp() throws IOException {
        commit(1, add("a", 7, true));
        Logs.open(root).snapshot().checkpoint();
        Files.delete(logFile(0, "json"));
        Files.delete(logFile(1, "json"));

        assertThat(problems()).singleElement().asString().contains("[path-live-once]");
        assertThat(Repair.plan(Logs.open(root)).getMendableProblems()).isEmpty();
    }

    @Test
    void repairKeepsTheChecksumThatShowsWhatTheWriterMeant() throws IOException {
        commit(1, remove("a", 0, true));
        String meant = "{\"tableSizeBytes\":9,\"numFiles\":1,\"numMetadata\":1,\"numProtocol\":1}";
        Files.writeString(logFile(1, "crc"), meant);

        Repair repair = Repair.plan(Logs.open(root));

        assertThat(repair.getWarnings()).anyMatch(warning -> warning.contains("breaks a commit rule"));
        assertThat(repair.apply()).isEmpty();
        assertThat(logFile(1, "crc")).hasContent(meant);
    }

    @Test
    void repairStillSeesTheNewestVersion() throws IOException {
        commit(1, remove("a", 0, true), add("c", 0, true));

        assertThat(LogVerification.includingData(Logs.open(root)).getDataFileCount())
                .contains(3L);
    }

    private List<LogProblem> problems() {
        return LogVerification.of(Logs.open(root)).getProblems();
    }

    private Path logFile(int version, String suffix) {
        return root.resolve("_delta_log/" + "0".repeat(19) + version + "." + suffix);
    }

    /** Single quotes stand for double ones. */
    private void commit(int version, String... lines) throws IOException {
        Files.writeString(logFile(version, "json"), String.join("\n", lines).replace('\'', '"'));
    }

    private static String add(String path, int deleted, boolean dataChange) {
        return "{'add':{'size':9,'modificationTime':1,'partitionValues':{'p':'1'},'stats':'{\\'numRecords\\':30}',"
                + file(path, deleted, dataChange);
    }

    private static String remove(String path, int deleted, boolean dataChange) {
        return "{'remove':{'deletionTimestamp':1," + file(path, deleted, dataChange);
    }

    private static String file(String path, int deleted, boolean dataChange) {
        String vector = ",'deletionVector':{'storageType':'u','pathOrInlineDv':'ab^-aqEH.-t@S}K{vb[*k^','offset':"
                + deleted + ",'sizeInBytes':40,'cardinality':" + deleted + "}";
        return "'path':'" + path + "','dataChange':" + dataChange + (deleted == 0 ? "" : vector) + "}}";
    }

    private static String metadata(String members, String... columns) {
        String schema = "{'type':'struct','fields':[" + String.join(",", columns) + "]}";
        return "{'metaData':{'id':'t','format':{'provider':'parquet'},'schemaString':'" + schema.replace("'", "\\'")
                + "'," + members + "}}";
    }

    private static String mapped(String name, String type, int id, String physicalName) {
        return column(
                name,
                type,
                "'delta.columnMapping.id':" + id + ",'delta.columnMapping.physicalName':'" + physicalName + "'");
    }

    private static String column(String name, String type, String metadata) {
        return "{'name':'" + name + "','type':'" + type + "','nullable':true,'metadata':{" + metadata + "}}";
    }
}
