package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.unity.WithCatalogServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatalogOptionTest extends WithCatalogServer {
    private static final String CREATION =
            ActionJson.write(Metadata.builder().schemaString(SCHEMA.toJson()).build());

    private Path tokenFile;

    @BeforeEach
    void saveToken() throws IOException {
        tokenFile = Files.writeString(folder.resolve("token"), TOKEN + "\n");
    }

    /** What the command printed to either stream. */
    private String run(int status, String input, String command) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, out, false, false);
        String[] words = Stream.concat(
                        Stream.of(command.split(" ")),
                        Stream.of("--catalog", proxy.url(), "--token-file", tokenFile.toString()))
                .toArray(String[]::new);
        assertThat(Main.run(terminal, words)).as("%s: %s", command, out).isEqualTo(status);
        return out.toString(UTF_8);
    }

    @Test
    void everyCommandTakesAName() {
        String name = catalog + ".sales.json";
        assertThat(run(0, CREATION, "commit " + name + " -")).contains("version 0 of " + name);
        run(0, ActionJson.write(file("first")), "commit " + name + " -");
        run(0, ActionJson.write(file("second")), "commit " + name + " -");

        assertThat(run(0, "", "files " + name + "@v1")).contains("first").doesNotContain("second");
        assertThat(run(0, "", "actions " + name)).contains("second");
        assertThat(run(0, "", "cleanup " + name).contains("catalog does not allow"))
                .isNotEqualTo(ALLOWS_MAINTENANCE);
        for (String command : List.of("describe", "history", "changes", "checkpoint", "verify", "drift")) {
            assertThat(run(0, "", command + " " + name)).isNotEmpty();
        }
        assertThat(run(0, "", "compact " + name + " --from 1 --to 2")).contains("compacted.json");
        assertThat(run(1, "", "describe " + catalog + ".sales.other"))
                .contains("Table not found")
                .hasLineCount(1);
        assertThat(run(1, "", "describe /data/orders")).contains("catalog.schema.table");
    }

    @Test
    void tablesAndMaintainTakeASchema() {
        run(0, "", "create " + orders + " --schema id:BIGINT");

        assertThat(run(0, "", "tables " + catalog + ".sales")).isEqualTo(orders + "\n");
        assertThat(run(0, "", "maintain " + catalog + ".sales --apply --json"))
                .contains("\"name\":\"" + orders, "\"location\":");
        assertThat(run(1, "", "tables " + catalog + ".other --json")).contains("MISSING_TABLE");
        assertThat(run(1, "", "tables " + orders)).contains("expected catalog.schema");
    }

    @Test
    void createAndAlterTakeAName() {
        run(0, "", "create " + orders + " --schema id:BIGINT --property owner=sales");
        run(0, "", "alter " + orders + " --add-column day:DATE --set owner=ops --add-feature v2Checkpoint");

        assertThat(entryProperties()).containsEntry("owner", "ops");
        assertThat(run(0, "", "describe " + orders)).contains("day");
        assertThat(run(1, "", "create " + orders + " --schema id:INT")).contains("exists already");
        assertThat(run(1, "", "alter " + orders + " --drop-feature v2Checkpoint"))
                .contains("does not allow");
    }

    @Test
    void aNewDefinitionOfAnExternalTableReachesTheCatalog() {
        String root = folder.resolve("external").toUri().toString();
        DeltaLog.forTable(new Configuration(false), root).createTable(SCHEMA).commit("CREATE TABLE");
        addExternalOrders(root, "{}");

        run(
                0,
                CREATION.replace("\"configuration\":{}", "\"configuration\":{\"owner\":\"ops\"}"),
                "commit " + orders + " -");

        assertThat(entryProperties()).containsEntry("owner", "ops");
    }

    @Test
    void aTokenFileIsReadAsPeopleSaveIt() throws IOException {
        createOrders();
        for (Charset charset : List.of(UTF_8, UTF_16LE)) {
            Files.writeString(tokenFile, "\uFEFF" + TOKEN + "\r\n", charset);
            run(0, "", "history " + orders);
        }
        Files.writeString(tokenFile, "s3cret");
        assertThat(run(1, "", "history --verbose " + orders)).contains("401").doesNotContain("s3cret");
        Files.writeString(tokenFile, "\n");
        assertThat(run(1, "", "history " + orders)).contains("is empty");
        tokenFile = Path.of("s3cret");
        assertThat(run(1, "", "history --verbose " + orders))
                .contains("does not exist")
                .doesNotContain("s3cret");
    }

    @Test
    void theTokenComesFromTheEnvironment() throws IOException, InterruptedException {
        createOrders();
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "history",
                orders,
                "--verbose",
                "--catalog",
                proxy.url());
        command.environment().put("DELTALOG_CATALOG_TOKEN", TOKEN);
        Process process = command.redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("CREATE TABLE")
                .doesNotContain(TOKEN);
        assertThat(process.waitFor()).isZero();
    }
}
