package dev.deltalog.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpoolTest {
    private static final int MEMORY_BYTES = (int) MemoryBudget.OF_HEAP.bytes(HeapShare.SPOOL);

    @Test
    void contentBringsItsBudget() throws IOException {
        List<HeapShare> overflowed = new ArrayList<>();
        Store.Content content = out -> out.write(new byte[100]);
        try (Spool spool = Spool.of(content.within(new MemoryBudget(1024, overflowed::add)))) {
            assertThat(spool.size()).isEqualTo(100);
        }
        assertThat(overflowed).containsExactly(HeapShare.SPOOL);
    }

    @Test
    void largeContentComesBackTwiceAndHasNoNameThatAKillCouldLeave() throws IOException {
        byte[] content = new byte[MEMORY_BYTES + 200_001];
        new Random(1).nextBytes(content);
        try (Spool spool = Spool.of(out -> {
            for (int start = 0; start < content.length; start += 100_000) {
                out.write(content, start, Math.min(100_000, content.length - start));
            }
        })) {
            for (int copies = 0; copies < 2; copies++) {
                ByteArrayOutputStream copy = new ByteArrayOutputStream();
                spool.writeTo(copy);
                assertThat(Arrays.equals(copy.toByteArray(), content)).isTrue();
            }
            int spilled = content.length - MEMORY_BYTES / 100_000 * 100_000;
            assertThat(new File(System.getProperty("java.io.tmpdir")).listFiles())
                    .noneMatch(file -> file.getName().startsWith("deltalog") && file.length() == spilled);
        }
    }
}
