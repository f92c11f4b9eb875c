package dev.deltalog.runtime.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FileKeySetTest {
    @Property(seed = "7", tries = 30)
    void actsAsASetOnBothSidesOfItsBudget(@ForAll Random random) {
        FileKeySet keys = new FileKeySet(new MemoryBudget(random.nextInt(3) * 640_000L, share -> {}));
        Set<String> expected = new HashSet<>();
        for (int i = 0; i < 2000; i++) {
            String path = "file-" + random.nextInt(1500);
            FileKey key = FileKeys.LOCAL.ofPath(path);
            assertThat(keys.isEmpty()).isEqualTo(expected.isEmpty());
            assertThat(keys.contains(key)).isEqualTo(expected.contains(path));
            assertThat(keys.add(key)).isEqualTo(expected.add(path));
        }
    }
}
