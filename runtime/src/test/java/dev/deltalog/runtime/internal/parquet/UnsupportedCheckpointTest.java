package dev.deltalog.runtime.internal.parquet;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A checkpoint that cannot be read here, in a log whose earlier commits were cleaned up. */
class UnsupportedCheckpointTest {
    private TableFixture table;
    private Path checkpoint;

    @BeforeEach
    void checkpointAndCleanUp(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
        table.open().snapshot().checkpoint();
        table.deleteCommits(0, 1, 2, 3);
        checkpoint = table.logFile(TableFixture.name(4, "checkpoint.parquet"));
    }

    @ParameterizedTest
    @EnumSource(names = {"BROTLI", "LZO"})
    void theMessageStartsWithTheCodec(CompressionCodec codec) throws IOException {
        Files.write(
                checkpoint,
                ForeignFile.editChunks(
                        Files.readAllBytes(checkpoint),
                        chunk -> chunk.getMeta_data().setCodec(codec)));

        assertStartsWithCause("the " + codec + " codec is not supported");
    }

    @Test
    void theMessageStartsWithTheEncryption() throws IOException {
        byte[] bytes = Files.readAllBytes(checkpoint);
        bytes[bytes.length - 1] = 'E'; // A file with an encrypted footer ends in "PARE".
        Files.write(checkpoint, bytes);

        assertStartsWithCause("encrypted Parquet is not supported");
    }

    private void assertStartsWithCause(String cause) {
        assertThatThrownBy(() -> table.open().snapshot().files().toList())
                .isInstanceOf(CorruptLogException.class)
                .hasMessageMatching("\\S*" + checkpoint.getFileName() + ", [^:]+: " + cause
                        + ".* Without that file, commit 0 is missing.*");
    }
}
