package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line prints warnings, and words a refusal with its own options. */
class CommitMessagesTest {
    private static final String ADD = """
            {"add":{"path":"_x/a","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}}""";

    @TempDir
    Path root;

    @Test
    void aWarningGoesToStandardErrorAndIntoTheJson() {
        commit(metadata()).output();

        Run run = commit(ADD, "--json");

        assertThat(run.status()).isZero();
        assertThat(run.err()).hasLineCount(1).contains("warning: add '_x/a'", "[path-hidden]");
        assertThat(run.out()).contains("\"version\":1", "\"warnings\":[\"add '_x/a'");
    }

    @Test
    void aRefusalNamesTheOptionsThatMendIt() {
        commit(metadata()).output();
        String change = metadata("delta.constraints.c", "id > 0", "delta.enableChangeDataFeed", "true") + "\n" + ADD;

        assertThat(commit(change).errorWithStatus(1))
                .contains("with --upgrade-protocol")
                .doesNotContain("upgradeProtocol");
        assertThat(commit(change, "--upgrade-protocol").errorWithStatus(1))
                .contains(
                        "each row must satisfy the check constraints",
                        "--row-duties-met checkConstraints,changeDataFeed [row-duties]");
        assertThat(commit(change, "--upgrade-protocol", "--row-duties-met", "checkConstraints,changeDataFeed")
                        .status())
                .isZero();
    }

    private Run commit(String input, String... options) {
        return Run.withInput(
                input,
                Stream.concat(Stream.of("commit", root, "-"), Stream.of(options))
                        .toArray());
    }

    private static String metadata(String... properties) {
        return ActionJson.write(Metadata.builder()
                .id("table")
                .schemaString(StructType.of().add("id", PrimitiveType.LONG).toJson())
                .configuration(StringMap.of(properties))
                .build());
    }
}
