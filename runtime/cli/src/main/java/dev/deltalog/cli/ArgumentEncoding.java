package dev.deltalog.cli;

import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds arguments that the JVM could not decode. It decodes them in the locale's encoding before {@code main} runs, and
 * replaces each byte that does not fit by U+FFFD. Using such an argument would silently filter by, open or commit the
 * wrong text.
 */
final class ArgumentEncoding {
    private static final char REPLACEMENT_CHARACTER = 0xFFFD;

    private ArgumentEncoding() {}

    /** The error for the first such argument. It gives the position and not the text, which may be a secret. */
    static Optional<String> findError(String... args) {
        return IntStream.range(0, args.length)
                .filter(index -> args[index].indexOf(REPLACEMENT_CHARACTER) >= 0)
                .mapToObj(index -> "argument " + (index + 1) + " is not valid text in "
                        + System.getProperty("sun.jnu.encoding") + ", the encoding that Java took from the locale ("
                        + locale()
                        + "). Use an installed locale that has the argument's encoding, such as LC_ALL=C.UTF-8.")
                .findFirst();
    }

    private static String locale() {
        return Stream.of("LC_ALL", "LC_CTYPE", "LANG")
                .filter(name -> !System.getenv().getOrDefault(name, "").isEmpty())
                .map(name -> name + "=" + System.getenv(name))
                .findFirst()
                .orElse("C, because LC_ALL, LC_CTYPE and LANG are not set");
    }
}
