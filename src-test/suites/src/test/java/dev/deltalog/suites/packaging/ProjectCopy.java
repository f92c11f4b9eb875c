package dev.deltalog.suites.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A copy of the project, with the steps that the manual has users take in it. */
record ProjectCopy(Path root) {
    /** Runs the launcher, which first rebuilds the jar if a source has changed. */
    Command deltalog(Path table, String... words) throws IOException, InterruptedException {
        String cache = "XDG_CACHE_HOME=" + root.resolve("target");
        String[] command = Stream.of(List.of("env", cache, "sh", "deltalog"), List.of(words), List.of(table.toString()))
                .flatMap(List::stream)
                .toArray(String[]::new);
        return Command.run(root, command);
    }

    /** The lines of {@code drift --json}, for a table that has drift. */
    List<JsonObject> drift(Path table) throws IOException, InterruptedException {
        return deltalog(table, "drift", "--json")
                .outputWithStatus(1)
                .lines()
                .map(JsonObject::parse)
                .toList();
    }

    /** Declares what a line of {@link #drift} found. */
    void paste(JsonObject found) throws IOException {
        edit(
                text(found, "schema") + ".java",
                source -> source.substring(0, source.lastIndexOf('}')) + text(found, "accessor") + "\n}\n");
        JsonObject schemas =
                found.get("newSchemas").flatMap(JsonValue::asObject).orElseThrow();
        for (String name : schemas.asMap().keySet()) {
            Files.writeString(modelSource(name), text(schemas, name));
        }
    }

    /** Changes a file of the model's main package. */
    void edit(String name, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(modelSource(name));
        String after = change.apply(before);
        assertThat(after).as("the edited %s", name).isNotEqualTo(before);
        Files.writeString(modelSource(name), after);
    }

    /** Runs a program of one source file on the jar that the launcher built last, and gives its output. */
    String run(String program, Path table) throws IOException, InterruptedException {
        Path source = Files.writeString(table.resolveSibling("Program.java"), program);
        return Command.run(
                        root,
                        Command.JAVA,
                        "-cp",
                        "runtime/target/deltalog-cli.jar",
                        source.toString(),
                        table.toString())
                .outputWithStatus(0);
    }

    Command refresh() throws IOException, InterruptedException {
        return Command.run(root, "mvn", "-B", "-q", "-Dquick", "-Prefresh", "-pl", "model", "-am");
    }

    /** The source of a program among the resources. */
    static String program(String name) throws IOException {
        try (InputStream in = ProjectCopy.class.getResourceAsStream("/whole-loop/" + name + ".java.txt")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static String text(JsonObject object, String name) {
        return object.get(name).flatMap(JsonValue::asString).orElseThrow();
    }

    private Path modelSource(String name) {
        return root.resolve("model/src/main/java/dev/deltalog/model").resolve(name);
    }
}
