package dev.deltalog.suites.support;

import dev.deltalog.runtime.DeltaLog;
import java.nio.file.Path;

/** Tiny logs, each with an oddity that broke another reader. Each has a case.json that says what to expect. */
public final class Reported {
    private Reported() {}

    public static Path root() {
        return Path.of(System.getProperty("deltalog.root"), "src-test/suites/src/test/resources/reported");
    }

    public static DeltaLog log(String name) {
        return Logs.open(root().resolve(name));
    }

    /** A copy that a test may change. */
    public static Path copy(String name, Path into) {
        return Logs.copy(root().resolve(name), into.resolve(name));
    }
}
