package dev.deltalog.runtime.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileKeyTest {
    private static AddFile add(String path) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of())
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .build();
    }

    private static FileKey key(FileAction action) {
        return new FileKeys("hdfs://nn:8020/").of(action);
    }

    @ParameterizedTest
    @CsvSource({
        "a//b/./c, a/b/c, true",
        "./a/x/../b, a/b, true",
        "a=b, a%3Db, true",
        "a b, a%20b, true",
        "é, %C3%A9, true",
        "file:/t/a, FILE:///t//a, true",
        "/t/a, hdfs://nn:8020/t/a, true",
        "/t/a, file:/t/a, false",
        "t/a, /t/a, false",
        "a+b, a%20b, false",
        "a%2520b, a%20b, false",
        "a%FF, a%FE, false",
        "../a, a, false",
        ".a, a, false",
        "file%3A///t/a, file:///t/a, false",
        "s3a://one/a, s3a://two/a, false",
        "A, a, false"
    })
    void pathsMatchOnceDecodedAndNormalised(String one, String other, boolean same) {
        assertThat(key(add(one)).equals(key(add(other).remove()))).isEqualTo(same);
    }

    @Test
    void theDeletionVectorIsPartOfTheKey() {
        DeletionVectorDescriptor vector = DeletionVectorDescriptor.builder()
                .storageType("u")
                .pathOrInlineDv("x")
                .sizeInBytes(1)
                .cardinality(1)
                .build();
        AddFile withVector = add("a").withDeletionVector(vector);
        assertThat(key(withVector))
                .isEqualTo(key(withVector.remove()))
                .isNotIn(key(add("a")), key(add("aux")), key(add("a").withDeletionVector(vector.withOffset(1))));
    }

    @Property(seed = "4", tries = 20)
    void theSetAgreesWithAHashSet(@ForAll long seed) {
        Random random = new Random(seed);
        FileKeySet packed = new FileKeySet(MemoryBudget.OF_HEAP);
        Set<String> plain = new HashSet<>();
        for (int i = 0; i < 3000; i++) {
            String path = "p".repeat(i % 1000 == 0 ? 300_000 : random.nextInt(3)) + random.nextInt(1000);
            assertThat(packed.contains(key(add(path)))).isEqualTo(plain.contains(path));
            assertThat(packed.add(key(add(path)))).isEqualTo(plain.add(path));
        }
    }
}
