package dev.deltalog.suites.packaging;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.immutables.annotate.InjectAnnotation;
import org.immutables.value.Value;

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
        return ROOT.resolve(
                module + "/target/deltalog-" + Path.of(module).getFileName() + "-" + version + classifier + ".jar");
    }

    /** The jar that a class on the tests' class path came from. */
    static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** A module's jar, and every jar that comes with it to a user. */
    static List<Path> userClassPath(String module) {
        return Stream.concat(Stream.of(jar(module)), listedIn(module + "/target/user-class-path.txt").stream())
                .toList();
    }

    /** Every jar that the model is compiled against, optional ones included. */
    static List<Path> modelDependencies() {
        return listedIn("model/target/compile-class-path.txt");
    }

    /** What a user compiles schemas against, and the jars of some further classes. */
    static List<Path> schemaClassPath(Class<?>... further) {
        List<Path> jars = new ArrayList<>(userClassPath("model"));
        jars.addAll(List.of(jar("generator"), jarOf(Value.class), jarOf(InjectAnnotation.class)));
        Stream.of(further).map(Checkout::jarOf).forEach(jars::add);
        return jars;
    }

    static String join(List<Path> jars) {
        return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> listedIn(String file) {
        try {
            return Pattern.compile(File.pathSeparator)
                    .splitAsStream(Files.readString(ROOT.resolve(file)))
                    .map(Path::of)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
