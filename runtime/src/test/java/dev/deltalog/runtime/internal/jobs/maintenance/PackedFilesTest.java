package dev.deltalog.runtime.internal.jobs.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackedFilesTest {
    @Test
    void aLongListComesBackFromItsTemporaryFile() {
        PackedFiles files = new PackedFiles(MemoryBudget.OF_HEAP);
        String directory = "é".repeat(400) + "/";
        IntStream.range(0, 35_000).forEach(i -> files.add(directory + i, i));

        assertThat(files.stream()
                        .filter(file -> file.path().equals(directory + file.size()))
                        .mapToLong(PackedFiles.Sized::size)
                        .toArray())
                .isEqualTo(LongStream.range(0, 35_000).toArray());
    }
}
