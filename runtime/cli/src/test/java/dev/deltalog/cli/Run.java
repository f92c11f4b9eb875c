package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** One run of the command line, in this JVM. */
record Run(int status, String out, String err) {
    static Run of(Object... words) {
        return withInput("", words);
    }

    static Run withInput(String input, Object... words) {
        return on(false, Integer.MAX_VALUE, input, words);
    }

    static Run on(boolean styled, int width, String input, Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, styled, styled, width);
        int status =
                Main.run(terminal, Arrays.stream(words).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a run that succeeded quietly. */
    String output() {
        assertThat(err).isEmpty();
        assertThat(status).isZero();
        return out;
    }

    List<JsonObject> objects() {
        return output().lines().map(JsonObject::parse).toList();
    }

    /** One member of each line of JSON output, as JSON. */
    List<String> values(String name) {
        return objects().stream()
                .map(line -> line.get(name).orElseThrow().toString())
                .toList();
    }

    /** The one line of error of a run that ended with this status. */
    String errorWithStatus(int expected) {
        assertThat(err).startsWith("deltalog: ").hasLineCount(1);
        assertThat(status).as(err).isEqualTo(expected);
        return err;
    }
}
