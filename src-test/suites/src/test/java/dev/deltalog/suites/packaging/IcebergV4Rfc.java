package dev.deltalog.suites.packaging;

import static dev.deltalog.suites.packaging.ProjectCopy.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Gives a copy of the project the actions and fields of the RFC "Iceberg V4 Adaptive Metadata Tree", but not its feature. */
final class IcebergV4Rfc {
    private static final String PROTOCOL = """
            {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["%1$s"],"writerFeatures":["%1$s"]}}""";
    private static final String METADATA = """
            {"metaData":{"id":"7b0e6c52-91d4-4a6f-8c3b-2f5a1e9d0c47","format":{"provider":"parquet","options":{}},"schemaString":\
            "{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"id\\",\\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}}]}",\
            "partitionColumns":[],"configuration":{"delta.enableDeletionVectors":"true"},"createdTime":1}}""";
    private static final String ADD = """
            {"add":{"path":"a","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true,\
            "stats":"{\\"numRecords\\":10}","backReference":{"manifest":"metadata/leaf.parquet","pos":17}}}""";
    private static final String REMOVE = """
            {"remove":{"path":"b","dataChange":true,"backReference":{"manifest":"metadata/leaf.parquet","pos":3}}}""";
    private static final String CONTENT_ROOT = """
            {"contentRoot":{"path":"metadata/root.parquet","sizeInBytes":1024,"version":0}}""";
    private static final String CHECKPOINT =
            """
            {"checkpoint":[{"checkpointMetadata":{"version":0}},%s,%s,%s,\
            {"domainMetadata":{"domain":"owner","configuration":"{}","removed":false}},{"txn":{"appId":"stream","version":100}},\
            {"sidecar":{"path":"txn.parquet","sizeInBytes":2048,"modificationTime":1,"type":"txn"}}]}""".formatted(CONTENT_ROOT, PROTOCOL.formatted("adaptiveMetadata"), METADATA);
    /** Not in the RFC, whose own array is no table state and so never reaches Parquet. */
    private static final String QUOTAS = """
            {"quotas":[{"team":"a","limit":1},{"team":"b","limit":2}]}""";

    /** Not in the RFC either. Like an array, it can be there and hold no value. */
    private static final String PAUSE = """
            {"pause":{"until":5}}""";

    private final ProjectCopy project;
    private final Path adaptive;
    private final Path withoutFeature;
    private final List<JsonObject> drift;

    /** Asks the unchanged project for its drift, so it comes before any edit. */
    IcebergV4Rfc(ProjectCopy project, Path folder) throws Exception {
        this.project = project;
        // The contentRoot line stands for that row of a standalone checkpoint.
        adaptive =
                table(folder.resolve("adaptive"), "adaptiveMetadata", REMOVE, CHECKPOINT, CONTENT_ROOT, QUOTAS, PAUSE);
        withoutFeature = table(folder.resolve("without-feature"), "deletionVectors", CHECKPOINT, QUOTAS);
        checkTheTableIsRefused();
        drift = project.drift(adaptive);
        assertThat(drift)
                .extracting(found -> text(found, "name"))
                .containsExactlyInAnyOrder(
                        "adaptiveMetadata",
                        "add.backReference",
                        "remove.backReference",
                        "checkpoint",
                        "checkpoint.sidecar.type",
                        "contentRoot",
                        "pause",
                        "quotas");
    }

    void apply() throws IOException {
        for (JsonObject found : drift) {
            if (!text(found, "kind").equals("FEATURE")) {
                project.paste(found);
            }
        }
        project.edit(
                "Action.java",
                source -> source.replace(
                        "permits FileAction,",
                        "permits FileAction, CheckpointActionSchema, ContentRootActionSchema, QuotasActionSchema, PauseActionSchema,"));
        setRole("CheckpointActionSchema.java", "NOTHING");
        setRole("ContentRootActionSchema.java", "CHECKPOINT_PART");
        String backReference = "java.util.Optional<BackReferenceRecord>";
        project.edit(
                "AddFileSchema.java",
                source -> source.replace(backReference, "@dev.deltalog.generator.NotInSuccessor\n" + backReference));
        project.edit(
                "LastCheckpointSchema.java",
                source -> source.replace(
                        "getChecksum();",
                        "getChecksum();\n/** The newest tree. */\nOptional<CheckpointAction> getCheckpoint();"));
    }

    void check() throws Exception {
        assertThat(project.drift(adaptive))
                .extracting(found -> text(found, "name"))
                .containsExactly("adaptiveMetadata");
        checkTheTableIsRefused();
        assertThat(project.deltalog(withoutFeature, "actions", "--version", "1").outputWithStatus(0))
                .containsIgnoringWhitespaces("CheckpointAction 7 elements");
        assertThat(project.run(ProjectCopy.program("IcebergV4"), withoutFeature).lines())
                .containsExactly(
                        "entries: 7 metadata/root.parquet stream txn",
                        "written back: true",
                        "in _last_checkpoint: true",
                        "snapshot: [add 17]",
                        "removeRows: [add none, remove 17]",
                        "deleteRows: [add none, remove 17]",
                        "restore: [add none, remove none]",
                        "clone: [add none]",
                        "remove by path: [remove 17]",
                        "checkpoint: [[a, b]], 0 pauses, 0 problems",
                        "checkpoint: [[]], 1 pauses, 0 problems");
    }

    /** After a refresh. */
    void checkTheDocuments() {
        assertThat(project.root().resolve("model/wire.lock"))
                .content()
                .contains("dev.deltalog.model.CheckpointAction array")
                .containsPattern("optional +BackReferenceRecord +backReference");
        assertThat(project.root().resolve("docs/fields.md"))
                .content()
                .contains("| list of [CheckpointEntryRecord](#checkpointentryrecord) | `getEntries()` |");
        assertThat(project.root().resolve("docs/wire.schema.json"))
                .content()
                .containsPattern("\"CheckpointAction\": \\{[^{}]*\"type\": \"array\"");
    }

    private void checkTheTableIsRefused() throws Exception {
        Command files = project.deltalog(adaptive, "files");
        assertThat(files.status()).isNotZero();
        assertThat(files.err()).contains("adaptiveMetadata");
    }

    private void setRole(String schema, String role) throws IOException {
        project.edit(
                schema,
                source -> source.replaceFirst("(?m)^@Replayed.*", "@Replayed(as = Replayed.Role." + role + ")"));
    }

    private static Path table(Path root, String feature, String... secondCommit) throws IOException {
        Path log = Files.createDirectories(root.resolve("_delta_log"));
        Files.write(root.resolve("a"), new byte[1]);
        Files.write(log.resolve("00000000000000000000.json"), List.of(PROTOCOL.formatted(feature), METADATA, ADD));
        Files.write(log.resolve("00000000000000000001.json"), List.of(secondCommit));
        return root;
    }
}
