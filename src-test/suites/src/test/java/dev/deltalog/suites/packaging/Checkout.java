package dev.deltalog.suites.packaging;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the build leaves things. */
public final class Checkout {
    public static final Path ROOT = Path.of(System.getProperty("deltalog.root"));
    public static final Path SAMPLE_TABLE = ROOT.resolve("docs/examples/orders");

    private Checkout() {}

    /** Copies a folder, but for build output and version control. */
    public static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> children = Files.list(from)) {
            for (Path child : children.toList()) {
                String name = child.getFileName().toString();
                if (name.equals("target") || name.equals(".git")) {
                    continue;
                }
                if (Files.isDirectory(child)) {
                    copy(child, to.resolve(name));
                } else {
                    Files.copy(child, to.resolve(name));
                }
            }
        }
        return to;
    }

    static Path jar(String module) {
        return jar(module, "");
    }

    static Path jar(String module, String classifier) {
        String version = System.getProperty("deltalog.version");
        return ROOT.resolve(module + "/target/deltalog-" + module + "-" + version + classifier + ".jar");
    }

    /** A module's jar, and every jar that comes with it to a user. */
    static List<Path> userClassPath(String module) {
        try {
            String listed = Files.readString(ROOT.resolve(module + "/target/user-class-path.txt"));
            return Stream.concat(
                            Stream.of(jar(module)),
                            Pattern.compile(File.pathSeparator)
                                    .splitAsStream(listed)
                                    .map(Path::of))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
