package dev.deltalog.suites.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The logs of Delta's own test tables. They are third-party data, so they lie outside the project. */
public final class Corpus {
    private Corpus() {}

    /** The corpus folder. The calling test is skipped if it is absent. */
    public static Path root() {
        Path root = Path.of(System.getProperty("deltalog.shared", "../../../shared"), "corpus");
        assumeTrue(Files.isDirectory(root), "the corpus of real logs is not at " + root.normalize());
        return root.normalize();
    }

    public static Path table(String name) {
        return root().resolve("tables").resolve(name);
    }
}
