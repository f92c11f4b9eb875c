package dev.deltalog.runtime.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Protocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NonFileActionScannerTest {
    private static final String ADD =
            "{\"add\":{\"path\":\"%s\",\"partitionValues\":{},\"size\":1,\"modificationTime\":1,\"dataChange\":true}}";
    private static final String PROTOCOL = "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":%d}}";

    private static Optional<List<Integer>> sift(String text) throws IOException {
        return NonFileActionScanner.scan(new ByteArrayInputStream(text.getBytes(UTF_8)))
                .map(lines -> lines.stream()
                        .flatMap(line -> line.getProtocol().stream())
                        .map(Protocol::getMinWriterVersion)
                        .toList());
    }

    @Property(seed = "3", tries = 40)
    void findsEveryWantedLineWhereverChunksEnd(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        List<Integer> expected = new ArrayList<>();
        for (int line = 0; line < 300; line++) {
            if (random.nextInt(10) == 0) {
                expected.add(line);
                text.append(PROTOCOL.formatted(line));
            } else {
                text.append(ADD.formatted("p".repeat(1 + random.nextInt(random.nextInt(99) == 0 ? 99_000 : 900))));
            }
            text.append(List.of("\n", "\r\n", "\r", " \t\n\n  \n").get(random.nextInt(4)));
        }
        assertThat(sift(random.nextBoolean() ? text.toString() : text.toString().strip()))
                .contains(expected);
    }

    @Test
    void seesThroughEscapesAndIsNotFooledByText() throws IOException {
        String escaped = PROTOCOL.formatted(2).replace("protocol", "pr\\u006ftocol");
        assertThat(sift(escaped + "\n" + ADD.formatted("protocol") + "\n" + ADD.formatted("b")))
                .contains(List.of(2));
    }

    @Test
    void aNullFileActionDoesNotHideTheRealOne() throws IOException {
        assertThat(sift("{\"add\":null," + PROTOCOL.formatted(2).substring(1) + "\n" + ADD.formatted("b")))
                .contains(List.of(2));
    }

    @Test
    void givesUpRatherThanGuess() throws IOException {
        String last = "\n" + ADD.formatted("z");
        assertThat(sift("{\"commitInfo\":\n" + PROTOCOL.formatted(2) + "\n}" + last))
                .isEmpty();
        assertThat(sift("{\"add\":{\n\"tags\":{}\n}}" + last)).isEmpty();
        assertThat(sift(PROTOCOL.formatted(2) + last.substring(0, last.length() - 1)))
                .isEmpty();
        assertThat(sift("")).isEmpty();
    }
}
