package dev.deltalog.interop.engines.differential;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The changes that Spark accepts and we refuse on purpose. The manual's table of them is the only list. */
final class Exemptions {
    private static final Path PAGE = Path.of(System.getProperty("deltalog.root"), "docs", "writing.md");
    private static final String HEADING = "## Where Delta Spark accepts more";
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z0-9-]+)` \\| (`[^|]+`) \\| \\S.*\\|$");

    private Exemptions() {}

    /** The rule that the refusal names, if the manual gives a reason to apply it to such a statement. */
    static Optional<String> find(RuntimeException refusal, String statement) {
        return ROW.matcher(section())
                .results()
                .filter(row -> refusal.getMessage().endsWith("[" + row.group(1) + "]"))
                .filter(row ->
                        Stream.of(row.group(2).replace("`", "").split(", ")).anyMatch(statement::contains))
                .map(row -> row.group(1))
                .findFirst();
    }

    private static String section() {
        try {
            return StringUtils.substringBefore(StringUtils.substringAfter(Files.readString(PAGE), HEADING), "\n## ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
