package dev.deltalog.suites.support;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The logs of Delta's own test tables. They are third-party data, so they lie outside the project. */
public final class Corpus {
    private Corpus() {}

    /** The corpus folder. If it is absent the calling test is skipped, or fails on a CI machine that should have it. */
    public static Path root() {
        Path shared = Path.of(System.getProperty("deltalog.shared"));
        Path root = shared.resolve("corpus").normalize();
        String absent = "the corpus of real logs is not at " + root;
        boolean expected = Files.isDirectory(shared)
                || Files.isDirectory(Path.of(System.getProperty("deltalog.root"), "..", "shared"));
        if (expected && Boolean.parseBoolean(System.getenv("CI"))) {
            assertTrue(Files.isDirectory(root.resolve("tables")), absent);
        }
        assumeTrue(Files.isDirectory(root.resolve("tables")), absent);
        return root;
    }

    public static Path table(String name) {
        return root().resolve("tables").resolve(name);
    }
}
