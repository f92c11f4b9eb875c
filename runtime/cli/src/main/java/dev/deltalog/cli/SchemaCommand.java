package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import picocli.CommandLine.Command;

@Command(
        name = "schema",
        header = "Print the JSON Schema (2020-12) of a line of the log.",
        description = "The checksum and _last_checkpoint records are under $defs. For a table's columns, use describe.",
        footer = "  deltalog schema > delta-log.schema.json")
final class SchemaCommand extends Subcommand {
    @Override
    void run(Terminal terminal) {
        try (InputStream schema = Objects.requireNonNull(ActionJson.class.getResourceAsStream("wire.schema.json"))) {
            new String(schema.readAllBytes(), UTF_8).lines().forEach(terminal::line);
        } catch (IOException e) {
            throw new DeltaLogException("cannot read the schema from the jar: " + e, e);
        }
    }
}
