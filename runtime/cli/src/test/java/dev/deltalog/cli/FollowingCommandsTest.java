package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowingCommandsTest {
    @TempDir
    Path folder;

    /** Runs {@code changes --follow} from version 4, and lets a writer act once that version has reached the reader. */
    private static Run following(TableFixture table, Runnable writer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            private boolean acted;

            @Override
            public void flush() {
                if (!acted) {
                    acted = true;
                    writer.run();
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), out, err, false, false);
        int status = Main.run(terminal, "changes", table.toString(), "--follow", "--from", "4", "--to", "5");
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    void followKeepsPrinting() throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        assertThat(following(table, () -> table.commit(5, sampleAddLine("late.parquet", "'tags':{}")))
                        .output())
                .containsSubsequence("Version 4", "Version 5", "late.parquet");
    }

    @Test
    void followStopsAtARecreatedTable() throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        Metadata other = table.open().snapshot().getMetadata().withId("another");
        Run run = following(table, () -> table.write(TableFixture.name(4, "json"), ActionJson.write(other)));
        assertThat(run.errorWithStatus(1)).contains("dropped and recreated");
    }

    @Test
    void aMetadataChangeShowsWhatChanged() throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        Snapshot before = table.open().snapshot();
        before.newTransaction()
                .updateMetadata(before.getMetadata()
                        .withSchemaString(
                                before.getSchema().add("n", PrimitiveType.DATE).toJson()))
                .addFeature("domainMetadata")
                .commit("ADD COLUMNS");

        assertThat(Run.of("changes", table, "--from", 5).output())
                .contains("+ column n: DATE", "+ feature domainMetadata");
        assertThat(Run.of("changes", table, "--json").output())
                .contains("\"alterations\":[{\"kind\":\"COLUMN\",\"name\":\"n\",\"after\":\"DATE\"}]");
        assertThat(Run.of("diff", table).output()).contains("+ column n: DATE", "Rows: +0");
        assertThat(Run.of("diff", table, "--json").objects())
                .flatMap(line -> line.asMap().keySet())
                .containsExactly("protocol", "metaData");
    }

    @Test
    void diffPrintsTheNetChange() {
        assertThat(Run.of("diff", SAMPLE, "--from", 2, "--to", 3, "--compare-files")
                        .output())
                .isEqualTo("""
                From version 2 to version 3
                  - day=2025-03-02/part-00002.parquet  5.3 KiB, 110 rows
                  + day=2025-03-02/part-00006.parquet  5.1 KiB, 104 rows

                Files: 1 added, 1 removed, 0 with another deletion vector
                Size: -222 B
                Rows: -6
                """);
        assertThat(Run.of("diff", SAMPLE + "@v3", "--since", "2025-03-04", "--json")
                        .objects())
                .flatMap(line -> line.asMap().keySet())
                .containsExactly("remove", "add");
        assertThat(Run.of("diff", SAMPLE + "@v2", "--from", 3).errorWithStatus(2))
                .contains("after");
    }

    @Test
    void aTimeAfterTheLogIsNoChangeAndOneBeforeItIsRefused() throws IOException {
        assertThat(Run.of("changes", SAMPLE, "--since", "2026-01-01").output()).isEmpty();
        assertThat(Run.of("changes", SAMPLE, "--since", "2026-01-01", "--to", 4).output())
                .isEmpty();
        assertThat(Run.of("diff", SAMPLE, "--since", "2026-01-01", "--json").output())
                .isEmpty();

        TableFixture table = TableFixture.sampleIn(folder);
        table.open().snapshotAt(3).checkpoint();
        table.deleteCommits(0, 1, 2);
        for (String command : List.of("changes", "diff")) {
            Run run = Run.of(command, table, "--since", "2020-01-01");
            assertThat(run.errorWithStatus(1)).contains("before the earliest", "Versions 3 to 4");
            assertThat(run.out()).isEmpty();
        }
        assertThat(Run.of("history", table, "--since", "2020-01-01").errorWithStatus(0))
                .contains("warning", "version 3");
    }
}
