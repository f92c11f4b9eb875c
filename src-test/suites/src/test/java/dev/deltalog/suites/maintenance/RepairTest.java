package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.maintenance.Repair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest {
    @TempDir
    Path root;

    private TableFixture table;

    /** Version 3 holds a, with a vector, and b. It has removed c. */
    private void create(String policy) throws IOException {
        table = TableFixture.create(root, "delta.enableDeletionVectors", "true", "delta.checkpointPolicy", policy);
        for (String name : List.of("a", "b", "c")) {
            Files.write(root.resolve(name), new byte[100]);
        }
        table.begin().add(file("a", 1)).add(file("b", 1)).add(file("c", 1)).commit("WRITE");
        table.begin().deleteRows(table.live("a"), RowIndexes.of(1)).commit("DELETE");
        table.begin().remove(table.live("c").remove()).commit("DELETE");
    }

    private List<LogProblemKind> problems() {
        return LogVerification.includingData(table.log).getProblems().stream()
                .map(LogProblem::getKind)
                .toList();
    }

    private Path vectorFile() {
        return root.toFile()
                .listFiles((folder, name) -> name.endsWith(".bin"))[0]
                .toPath();
    }

    private Path checkpoint(long version) {
        return Path.of(table.log.snapshotAt(version).checkpoint().getPath().toUri());
    }

    private Path checksum(long version) {
        return table.logFile(new LogFile.Checksum(version));
    }

    private void assertMended() {
        assertThat(problems()).isNotEmpty();
        Repair repair = Repair.plan(table.log);
        assertThat(repair.getUnresolvedProblems()).isEmpty();
        assertThat(repair.apply()).isEmpty();
        assertThat(problems()).isEmpty();
        assertThat(table.paths()).containsExactly("a", "b");
    }

    private void assertLeftAlone(String warning) {
        List<LogProblemKind> before = problems();
        Repair repair = Repair.plan(table.log);
        assertThat(repair.getWarnings()).singleElement().asString().contains(warning);
        assertThat(repair.apply()).isEmpty();
        assertThat(problems()).isNotEmpty().isEqualTo(before);
    }

    @Test
    void removesAMissingFileWithItsVector() throws IOException {
        create("classic");
        assertThat(Repair.plan(table.log).apply()).isEmpty();
        Files.delete(root.resolve("a"));
        Files.delete(vectorFile());
        assertThat(LogVerification.of(table.log).isSound()).isTrue();
        assertThat(problems()).containsExactly(LogProblemKind.MISSING_DATA_FILE);

        Repair repair = Repair.plan(table.log);

        assertThat(repair.getMissingFiles().getExamples()).containsExactly("a");
        assertThat(repair.apply().orElseThrow().getWarnings()).isEmpty();
        assertThat(table.paths()).containsExactly("b");
        assertThat(table.info(4).getOperation()).contains("FSCK");
        assertThat(problems()).isEmpty();
    }

    @Test
    void keepsFilesWhoseVectorOrSizeIsWrong() throws IOException {
        create("classic");
        Files.write(root.resolve("b"), new byte[99]);
        Files.write(vectorFile(), Arrays.copyOf(Files.readAllBytes(vectorFile()), (int) Files.size(vectorFile()) - 1));
        assertThat(problems()).containsExactly(LogProblemKind.WRONG_FILE_SIZE, LogProblemKind.WRONG_FILE_SIZE);
        Files.delete(vectorFile());

        Repair repair = Repair.plan(table.log);

        assertThat(repair.getUnresolvedProblems())
                .extracting(LogProblem::getKind)
                .containsExactly(LogProblemKind.WRONG_FILE_SIZE, LogProblemKind.MISSING_VECTOR_FILE);
        assertThat(repair.apply()).isEmpty();
    }

    @Test
    void onlyNotFoundCountsAsMissing() throws IOException {
        create("classic");
        Files.write(root.resolve("x%20y"), new byte[100]);
        Files.createDirectory(root.resolve("folder"));
        table.begin()
                .add(file("x%20y", 1))
                .add(file("folder", 1))
                .add(file("late", 1))
                .commit("WRITE");
        Repair repair = Repair.plan(table.log);
        Files.write(root.resolve("late"), new byte[100]);

        assertThat(repair.getMissingFiles().getExamples()).containsExactly("late");
        assertThat(repair.getUnresolvedProblems())
                .extracting(LogProblem::getFileName)
                .containsExactly("folder", "x%20y");
        assertThat(repair.apply()).isEmpty();

        Files.delete(root.resolve("b"));
        Files.createSymbolicLink(root.resolve("b"), root.resolve("b"));
        assertThatThrownBy(() -> Repair.plan(table.log)).isInstanceOf(StorageException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "linked file", "linked directory", "outside", "mount point"})
    void storageThatMayBeOutOfReachNeedsForce(String gone, @TempDir Path elsewhere) throws IOException {
        create("classic");
        switch (gone) {
            case "all" -> {
                Files.delete(root.resolve("a"));
                Files.delete(root.resolve("b"));
            }
            case "linked file" -> {
                Files.createSymbolicLink(root.resolve("x"), elsewhere.resolve("x"));
                table.append("x", 1);
            }
            case "linked directory" -> {
                Files.createSymbolicLink(root.resolve("p=1"), elsewhere.resolve("moved"));
                table.append("p=1/x", 1);
            }
            case "outside" -> table.append(elsewhere.resolve("moved/x").toUri().toString(), 1);
            default -> table.append(elsewhere.resolve("x").toUri().toString(), 1);
        }
        List<String> before = table.paths();

        Repair repair = Repair.plan(table.log);

        assertThat(repair.getReasonsForForce()).singleElement().asString().contains("may not be mounted");
        assertThatThrownBy(repair::apply).hasMessageContaining("--force");
        assertThat(table.paths()).isEqualTo(before);
        assertThat(Repair.planForced(table.log).apply()).isPresent();
        assertThat(problems()).isEmpty();
    }

    @Test
    void aFileThatIsGoneFromAmongOthersNeedsNoForce(@TempDir Path elsewhere) throws IOException {
        create("classic");
        Files.write(elsewhere.resolve("other"), new byte[100]);
        table.append(elsewhere.resolve("x").toUri().toString(), 1);
        table.append("p=1/x", 1);

        assertThat(Repair.plan(table.log).apply()).isPresent();
        assertThat(table.paths()).containsExactly("a", "b");
    }

    @Test
    void aHintBeyondTheLogNeedsForce() throws IOException {
        create("classic");
        Path hint = root.resolve("_delta_log/_last_checkpoint");
        Files.writeString(hint, "{\"version\":10,\"size\":4}");

        assertThatThrownBy(Repair.plan(table.log)::apply).hasMessageContainingAll("names version 10", "--force");
        assertThat(hint).exists();
        Repair.planForced(table.log).apply();
        assertThat(problems()).isEmpty();
    }

    @Test
    void anAppendOnlyTableRefusesTheRemoval() throws IOException {
        create("classic");
        table.begin().setProperty("delta.appendOnly", "true").upgradeProtocol().commit("SET TBLPROPERTIES");
        Files.delete(root.resolve("b"));

        Repair repair = Repair.plan(table.log);

        assertThat(repair.getWarnings()).singleElement().asString().contains("append-only");
        assertThatThrownBy(repair::apply).isInstanceOf(UnsupportedOperationException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void mendsTornFiles(String policy) throws IOException {
        create(policy);
        for (Path file :
                List.of(checkpoint(2), checkpoint(3), checksum(1), root.resolve("_delta_log/_last_checkpoint"))) {
            Files.writeString(file, "torn");
        }
        Files.copy(checksum(2), checksum(3), StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(
                root.resolve("_delta_log/00000000000000000001.checkpoint.0000000001.0000000002.parquet"), "part");

        assertMended();

        assertThat(table.checksum(3).orElseThrow().getNumFiles()).isEqualTo(2);
        assertThat(TableFixture.text(root.resolve("_delta_log/_last_checkpoint")))
                .contains("\"version\":3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void mendsACheckpointThatRevivesAFile(boolean withChecksum) throws IOException {
        create("classic");
        Files.copy(checkpoint(2), checkpoint(3), StandardCopyOption.REPLACE_EXISTING);
        if (!withChecksum) {
            Files.delete(checksum(3));
        }
        Files.delete(root.resolve("c"));
        if (withChecksum) {
            assertThatThrownBy(table::paths).isInstanceOf(CorruptLogException.class);
        } else {
            assertThat(table.paths()).contains("c");
        }

        assertMended();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void neverRevivesRowsFromACommitThatLostALine(boolean withChecksum) throws IOException {
        create("classic");
        checkpoint(3);
        table.writeRaw(3, table.info(3));
        if (!withChecksum) {
            Files.delete(checksum(3));
        }

        assertLeftAlone(withChecksum ? "checksum agrees with it" : "records the removal of the file c");

        assertThat(table.paths()).containsExactly("a", "b");
    }

    @Test
    void keepsACheckpointWhoseTombstoneMayHaveExpired() throws IOException {
        create("classic");
        table.writeRaw(4, table.live("a").remove(1L));
        table.age(Duration.ofDays(10));
        checkpoint(4);
        table.writeRaw(4, table.info(3));
        Files.delete(checksum(4));

        assertLeftAlone("may have outlived the tombstone of the file a");
    }

    @Test
    void keepsACheckpointThatIsTheOnlyRecordOfAFile() throws IOException {
        create("classic");
        table.append("d", 1);
        checkpoint(4);
        table.writeRaw(4, table.info(4));
        Files.delete(checksum(4));

        assertLeftAlone("only record of the file d");
    }

    @Test
    void neverCommitsInPlaceOfALostCommit() throws IOException {
        create("classic");
        Files.delete(root.resolve("b"));
        Files.delete(table.commitFile(3));

        assertLeftAlone("Nothing can be repaired");

        assertThat(LogVerification.includingData(table.log).getDataFileCount()).isEmpty();
    }
}
