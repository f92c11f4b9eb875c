package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Takes a copy of the project through a change of the protocol, with the commands that the manual gives. */
@EnabledIfSystemProperty(
        named = "deltalog.wholeLoop",
        matches = "true",
        disabledReason = "it builds a copy of the project several times: pass -Ddeltalog.wholeLoop=true")
class WholeLoopTest {
    private static final String NEW_FIELDS = """
            "ownerTeam":"billing","x\\"); */\\n\\\\u000a":7,"origin":{"host":"h","hops":[1,2],"class":true}""";
    private static final String COMMIT = """
            {"commitInfo":{"inCommitTimestamp":1741219200000}}
            {"add":{"path":"new","partitionValues":{"day":"2025-03-04"},"size":1,"modificationTime":1,"dataChange":true,%s}}
            {"lease":{"holder":"h","name":"first","removed":false}}
            """.formatted(NEW_FIELDS);
    private static final String TYPED_READER = """
            class Reader {
                public static void main(String[] args) {
                    dev.deltalog.runtime.DeltaLog.forTable(new org.apache.hadoop.conf.Configuration(), args[0]).snapshot().files()
                            .filter(add -> add.getPath().equals("new"))
                            .forEach(add -> System.out.print(add.getOwnerTeam().get() + " " + add.getOrigin().get().getHops().get()
                                    + " " + add.getUnknownFields().isEmpty()));
                }
            }""";

    private ProjectCopy project;
    private Path table;

    @BeforeEach
    void copyTheProject(@TempDir Path scratch) throws IOException {
        project = new ProjectCopy(Checkout.copy(Checkout.ROOT, scratch.resolve("project")));
        table = Checkout.copy(Checkout.SAMPLE_TABLE, scratch.resolve("table"));
        Files.writeString(commitFile(5), COMMIT);
    }

    @Test
    void anUnknownFieldBecomesATypedAndGuardedOne() throws Exception {
        List<JsonObject> drift = project.drift(table);
        assertThat(drift)
                .hasSize(4)
                .extracting(found -> ProjectCopy.text(found, "name"))
                .contains("add.ownerTeam", "add.origin", "lease");

        IcebergV4Rfc icebergV4 = new IcebergV4Rfc(project, table.resolveSibling("iceberg-v4"));

        icebergV4.apply();
        for (JsonObject found : drift) {
            project.paste(found);
        }
        project.edit(
                "Action.java",
                source -> source.replace("permits FileAction,", "permits FileAction, LeaseActionSchema,"));

        NanosecondRfc.apply(project);

        // The launcher notices the edit and rebuilds.
        assertThat(deltalog(0, "drift")).endsWith("no drift\n");
        assertThat(readTyped()).isEqualTo("billing [1, 2] true");
        assertThat(deltalog(0, "actions", "--version", "5")).containsIgnoringWhitespaces("LeaseAction holder=h");
        NanosecondRfc.check(project, table.resolveSibling("nanoseconds"));
        checkTheActionIsTableState();
        checkTheFieldsSurviveACheckpoint();
        icebergV4.check();
        checkTheRefreshLocksThem();
        icebergV4.checkTheDocuments();
    }

    private void checkTheActionIsTableState() throws Exception {
        Path copy = Checkout.copy(table, table.resolveSibling("leases"));

        assertThat(project.run(ProjectCopy.program("Leases"), copy).lines())
                .containsExactly(
                        "opened: [first=h]",
                        "classic checkpoint: [first=i, second=j]",
                        "classic checkpoint: [first=i, second=k, third=l]",
                        "V2 checkpoint: [first=i, second=m]",
                        "compaction: [fourth=o, second=m]",
                        "checksum: [fourth=p, second=m]",
                        "race: ConcurrentTransactionException",
                        "race for two keys: [fourth=q, second=s]",
                        "twice in a commit: InvalidCommitException",
                        "without its key: InvalidCommitException",
                        "verify: []",
                        "verify, after a loss: [it lacks the lease action second]");
    }

    private void checkTheFieldsSurviveACheckpoint() throws Exception {
        deltalog(0, "checkpoint");
        try (Stream<Path> files = Files.list(table.resolve("_delta_log"))) {
            for (Path file :
                    files.filter(file -> !file.toString().endsWith(".parquet")).toList()) {
                Files.delete(file);
            }
        }

        assertThat(readTyped()).isEqualTo("billing [1, 2] true");
        JsonObject add = JsonObject.parse(deltalog(0, "files", "--json", "--where", "day = '2025-03-04'"));
        assertThat(add.asMap())
                .containsAllEntriesOf(JsonObject.parse("{" + NEW_FIELDS + "}").asMap());
        assertThat(deltalog(0, "drift")).endsWith("no drift\n");
        assertThat(Command.run(project.root(), "env", "DELTALOG_ARCHIVE=off", "sh", "deltalog", "schema")
                        .outputWithStatus(0))
                .contains("\"ownerTeam\"");
    }

    private void checkTheRefreshLocksThem() throws Exception {
        Path lock = project.root().resolve("model/wire.lock");
        project.refresh().outputWithStatus(0);
        String refreshed = Files.readString(lock);
        assertThat(refreshed).containsPattern("optional +string +ownerTeam");
        assertThat(project.root().resolve("docs/fields.md")).content().contains("`getOwnerTeam()`");

        project.edit(
                "AddFileSchema.java",
                source -> source.replace("Optional<String> getOwnerTeam", "Optional<Long> getOwnerTeam"));

        assertThat(project.refresh().outputWithStatus(1))
                .contains("AddFile.ownerTeam changed its type from string to long");
        assertThat(lock).hasContent(refreshed);
    }

    private String readTyped() throws IOException, InterruptedException {
        return project.run(TYPED_READER, table);
    }

    private String deltalog(int status, String... words) throws IOException, InterruptedException {
        return project.deltalog(table, words).outputWithStatus(status);
    }

    private Path commitFile(long version) {
        return table.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version));
    }
}
