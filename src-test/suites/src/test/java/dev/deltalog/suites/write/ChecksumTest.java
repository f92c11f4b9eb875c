package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.deleteRows;
import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileSizeHistogram;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A checksum is right or absent. */
class ChecksumTest {
    private static final int TOO_MANY_TO_LIST = 60;

    @TempDir
    Path root;

    private TableFixture tableOf(int files) {
        return tableOf(files, "true");
    }

    private TableFixture tableOf(int files, String enablesVectors) {
        TableFixture table = TableFixture.create(
                root, "delta.enableDeletionVectors", enablesVectors, "delta.checkpointInterval", "1000");
        table.begin()
                .addAll(IntStream.range(0, files)
                        .mapToObj(i -> file("f" + i, 1))
                        .toList())
                .commit("WRITE");
        return table;
    }

    /** Whether the newest version has a checksum. If so, it is compared with a replay. */
    static boolean hasRightChecksum(TableFixture table) {
        List<AddFile> files = TableFixture.files(table.log.snapshot());
        List<Long> deleted = files.stream()
                .flatMap(file -> file.getDeletionVector().stream())
                .map(vector -> vector.getCardinality())
                .toList();
        Optional<VersionChecksum> found = table.checksum(table.log.snapshot().getVersion());
        found.ifPresent(checksum -> {
            assertThat(checksum.getNumFiles()).isEqualTo(files.size());
            assertThat(checksum.getTableSizeBytes())
                    .isEqualTo(sum(files.stream().map(AddFile::getSize).toList()));
            assertThat(checksum.getNumDeletionVectors()).contains((long) deleted.size());
            assertThat(checksum.getNumDeletedRecords()).contains(sum(deleted));
            FileSizeHistogram sizes = checksum.getFileSizeHistogram().orElseThrow();
            assertThat(sum(sizes.getTotalBytes())).isEqualTo(checksum.getTableSizeBytes());
            assertThat(sizes.getFileCounts().get(0))
                    .isEqualTo(
                            files.stream().filter(file -> file.getSize() < 8192).count());
            assertThat(checksum.getDeletedRecordCountsHistogram()
                            .orElseThrow()
                            .getDeletedRecordCounts()
                            .get(0))
                    .isEqualTo(files.size() - deleted.size());
        });
        return found.isPresent();
    }

    private static long sum(List<Long> values) {
        return values.stream().mapToLong(Long::longValue).sum();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, TOO_MANY_TO_LIST})
    void followsRemovesAndReAddsThatMisleadSimpleArithmetic(int files) {
        TableFixture table = tableOf(files);
        for (Transaction transaction : List.of(
                table.begin().remove(file("absent", 1).remove()),
                table.begin().remove(file("f0", 1).withSize(999).remove()),
                table.begin().remove(file("f1", 1).remove().withSize(Optional.empty())),
                table.begin().add(file("f2", 1).withSize(50_000).withDataChange(false)),
                table.begin().remove(file("f4", 1).remove()).add(file("new", 1)),
                deleteRows(table.begin(), file("f3", 1), 1, 2))) {
            transaction.commit("CHANGE");
            assertThat(hasRightChecksum(table)).isTrue();
        }
    }

    @Test
    void aSmallTableKnowsAnAppendThatWasSentTwice() {
        TableFixture table = tableOf(5);
        table.append("f0", 1);
        assertThat(hasRightChecksum(table)).isTrue();
        table.begin().add(file("f%30", 1).withSize(7)).commit("WRITE");
        assertThat(hasRightChecksum(table)).isTrue();
    }

    @Test
    void soDoesALargeTableThatSupportsVectors() {
        TableFixture table = tableOf(TOO_MANY_TO_LIST);
        table.append("f0", 1);
        assertThat(hasRightChecksum(table)).isTrue();
    }

    @Test
    void aLargeTableGoesWithoutUntilACheckpointOrAPromise() {
        TableFixture table = tableOf(TOO_MANY_TO_LIST, /* enablesVectors= */ "false");
        table.append("f0", 1);
        assertThat(hasRightChecksum(table)).isFalse();
        table.log.snapshot().checkpoint();
        assertThat(hasRightChecksum(table)).isTrue();
        table.begin()
                .add(file("new", 1))
                .remove(file("f1", 1).remove())
                .vouchForFiles()
                .commit("WRITE");
        assertThat(hasRightChecksum(table)).isTrue();
    }

    @Test
    void catchesUpOverCommitsThatHaveNone() throws IOException {
        TableFixture table = tableOf(5);
        table.writeRaw(
                2, file("foreign", 1), file("f0", 1).remove(), file("absent", 1).remove());
        table.writeRaw(3, file("foreign", 1));
        table.append("ours", 1);
        assertThat(hasRightChecksum(table)).isTrue();
    }

    @Test
    void staleTransactionsAndCarelessWritersNeverMakeItWrong() throws IOException {
        TableFixture table = tableOf(0);
        Random random = new Random(1);
        int written = 0;
        for (int round = 0; round < 40; round++) {
            Transaction ours = table.begin().add(randomFile(random));
            if (random.nextBoolean()) {
                long version = ours.getReadVersion() + 1;
                table.writeRaw(
                        version,
                        random.nextBoolean()
                                ? randomFile(random)
                                : file("g" + random.nextInt(9), 1).remove());
                table.writeRaw(
                        version + 1,
                        randomFile(random).withPath("g" + random.nextInt(9)).withSize(100));
            }
            ours.commit("WRITE");
            if (hasRightChecksum(table)) {
                written++;
            } else {
                table.log.snapshot().checkpoint();
            }
        }
        assertThat(written).isGreaterThan(20);
    }

    private static AddFile randomFile(Random random) {
        return file("f" + random.nextInt(6), 1).withSize(1 + random.nextInt(3) * 10_000L);
    }
}
