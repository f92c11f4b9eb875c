package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.LogProblemKind.UNREADABLE_FILE;
import static dev.deltalog.runtime.LogProblemKind.WRONG_BOUNDS;
import static dev.deltalog.runtime.TableFixture.file;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.suites.support.Logs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage to what lets a filter skip a row group or a sidecar never loses a file, and verification finds it. */
class CheckpointBoundsTest {
    @TempDir
    Path root;

    private TableFixture table;

    /** The file a is in partition 1, and z in 9. Gives the checkpoint's main file. */
    private Path checkpoint(String policy) throws IOException {
        table = TableFixture.create(root, "delta.checkpointPolicy", policy);
        table.begin().add(file("a", 1)).add(file("z", 9)).commit("WRITE");
        table.log.snapshot().checkpoint();
        assertThat(problems()).isEmpty();
        Files.delete(root.resolve("_delta_log/_last_checkpoint"));
        return Logs.filesBelow(root).stream()
                .filter(file -> file.getFileName().toString().contains(".checkpoint."))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFooterThatContradictsItsChecksumIsPassedOver() throws IOException {
        editFooter(checkpoint("classic"), footer -> partitions(footer).setMax_value(new byte[] {8, 0, 0, 0}));

        assertThat(inLastPartition()).containsExactly("z");
        assertOnly(UNREADABLE_FILE, "footer: it does not match its checksum");
    }

    /** A footer of release 0.2.0 looks like one whose key is damaged. */
    @ParameterizedTest
    @ValueSource(strings = {"key", "writer"})
    void boundsWithoutAChecksumSkipNothing(String alsoChanged) throws IOException {
        editFooter(checkpoint("classic"), footer -> {
            partitions(footer).setMax_value(new byte[] {8, 0, 0, 0});
            if (alsoChanged.equals("key")) {
                footer.getKey_value_metadata()
                        .forEach(note -> note.setKey(note.getKey().replace("Crc", "Brc")));
            } else {
                footer.setCreated_by("parquet-mr version 1.15.2");
            }
        });

        assertThat(inLastPartition()).containsExactly("z");
        assertOnly(WRONG_BOUNDS, "bounds of add.partitionValues_parsed.p leave out the value of row");
    }

    @Test
    void nullCountsAreComparedWithTheRows() throws IOException {
        editFooter(checkpoint("classic"), footer -> {
            partitions(footer.setCreated_by("other")).setNull_count(1);
        });

        assertOnly(WRONG_BOUNDS, "values of add.partitionValues_parsed.p from row 2 on, not 2");
    }

    @ParameterizedTest
    @CsvSource({
        "'integer.p\":\"9','integer.p\":\"8',bounds of p leave out the file z",
        "'numAdds\":\"2','numAdds\":\"0','count 0 adds, not 2'",
        "deltalog.min.,deltalog.mio.,do not match their checksum"
    })
    void damagedTagsSkipNothingAndAreRepaired(String sound, String damaged, String message) throws IOException {
        replace(checkpoint("v2"), sound, damaged);

        assertThat(inLastPartition()).containsExactly("z");
        assertOnly(WRONG_BOUNDS, message);

        Files.write(root.resolve("a"), new byte[100]);
        Files.write(root.resolve("z"), new byte[100]);
        Repair.plan(Logs.open(root)).apply();
        assertThat(problems()).isEmpty();
    }

    @Test
    void tagsWithoutAChecksumSkipNothing() throws IOException {
        Path manifest = checkpoint("v2");
        replace(manifest, "tagsCrc", "tagsBrc");
        assertThat(problems()).isEmpty();
        replace(manifest, "integer.p\":\"9", "integer.p\":\"8");

        assertThat(inLastPartition()).containsExactly("z");
        assertOnly(WRONG_BOUNDS, "leave out the file z");
    }

    @Test
    void theOnlyRecordOfAVersionIsNotReplaced() throws IOException {
        Path manifest = checkpoint("v2");
        replace(manifest, "integer.p\":\"9", "integer.p\":\"8");
        Files.delete(root.resolve("_delta_log/00000000000000000000.json"));

        assertOnly(WRONG_BOUNDS, "leave out the file z");
        assertThat(Repair.plan(Logs.open(root)).getMendableProblems()).isEmpty();
    }

    private List<String> inLastPartition() {
        try (Stream<AddFile> files = Logs.open(root)
                .snapshot()
                .scan()
                .filter(Expressions.parse("p = 9"))
                .files()) {
            return files.map(AddFile::getPath).toList();
        }
    }

    private List<LogProblem> problems() {
        return LogVerification.of(Logs.open(root)).getProblems();
    }

    private void assertOnly(LogProblemKind kind, String message) {
        assertThat(problems()).singleElement().satisfies(problem -> {
            assertThat(problem.getKind()).isEqualTo(kind);
            assertThat(problem.getMessage()).contains(message);
        });
    }

    private static void replace(Path file, String sound, String damaged) throws IOException {
        String text = Files.readString(file, ISO_8859_1);
        assertThat(text).contains(sound);
        Files.writeString(file, text.replace(sound, damaged), ISO_8859_1);
    }

    private static Statistics partitions(FileMetaData footer) {
        return footer.getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(column -> column.getMeta_data())
                .filter(column -> column.getPath_in_schema().contains("partitionValues_parsed")
                        && column.getStatistics().isSetMax_value())
                .findFirst()
                .orElseThrow()
                .getStatistics();
    }

    private static void editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .array());
        out.write(bytes, bytes.length - 4, 4);
        Files.write(file, out.toByteArray());
    }
}
