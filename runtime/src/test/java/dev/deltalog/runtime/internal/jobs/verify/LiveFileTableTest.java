package dev.deltalog.runtime.internal.jobs.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.jobs.verify.PlainState.LiveFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveFileTableTest {
    @Test
    void agreesWithAMapWhileItSpills(@TempDir Path folder) {
        TableContext table =
                DeltaLogImpl.tableOf(DeltaLog.forTable(folder)).within(new MemoryBudget(1 << 20, share -> {}));
        DeletionVectorDescriptor deleted =
                ActionJson.read("""
{"add":{"path":"a","size":1,"partitionValues":{},"modificationTime":1,"dataChange":true,"deletionVector":{"storageType":"p","pathOrInlineDv":"file:/v","offset":1,"sizeInBytes":9,"cardinality":2}}}""").getAdd().orElseThrow().getDeletionVector().orElseThrow();
        Map<String, LiveFile> expected = new HashMap<>();
        Random random = new Random(1);
        try (LiveFileTable files = new LiveFileTable(table)) {
            for (int step = 0; step < 3000; step++) {
                String path = "é\t\n" + random.nextInt(300);
                DeletionVectorDescriptor vector = random.nextBoolean() ? deleted : null;
                LiveFile file = random.nextInt(3) == 0
                        ? null
                        : new LiveFile(path, step, StringMap.of("p", path), vector, step % 3 - 1);
                String key = path + (vector == null);

                assertThat(files.set(path, vector, file))
                        .isEqualTo(file == null ? expected.remove(key) : expected.put(key, file));
            }
            assertThat(files.size()).isEqualTo(expected.size());
            assertThat(files.stream()).containsExactlyInAnyOrderElementsOf(expected.values());
            assertThat(files.pathsLiveTwice())
                    .hasSize(expected.size()
                            - (int) expected.values().stream()
                                    .map(LiveFile::path)
                                    .distinct()
                                    .count());
        }
    }
}
