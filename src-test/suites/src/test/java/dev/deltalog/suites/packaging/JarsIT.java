package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JarsIT {
    @ParameterizedTest
    @CsvSource({"model, 3500000", "runtime, 35000000", "runtime/duckdb, 125000000"})
    void staysWithinItsWeight(String module, long limit) {
        List<Path> jars = Checkout.userClassPath(module);

        assertThat(jars).hasSizeGreaterThan(3).allSatisfy(jar -> assertThat(jar).isRegularFile());
        assertThat(jars.stream().mapToLong(jar -> jar.toFile().length()).sum())
                .as("the bytes of %s", jars)
                .isLessThanOrEqualTo(limit);
    }

    @Test
    void theModelBringsNoHadoopParquetGuavaOrJqwik() throws IOException {
        for (Path jar : Checkout.userClassPath("model")) {
            assertThat(entriesOf(jar))
                    .as("%s", jar)
                    .noneMatch(name -> name.matches("(org/apache/(hadoop|parquet)|com/google/common|net/jqwik)/.*"));
        }
    }

    @Test
    void theModelShipsItsJsonSchema() throws IOException {
        assertThat(entriesOf(Checkout.jar("model"))).contains("dev/deltalog/model/wire.schema.json");
    }

    @ParameterizedTest
    @CsvSource({"generator, WireType", "model, AddFile", "runtime, DeltaLog", "runtime/duckdb, DuckDbTables"})
    void isFitToPublish(String module, String publicType) throws IOException {
        Path folder = Path.of(module).getFileName();
        String file = "dev/deltalog/" + folder + "/" + publicType;

        assertThat(ModuleFinder.of(Checkout.jar(module)).find("dev.deltalog." + folder))
                .isPresent();
        assertThat(entriesOf(Checkout.jar(module))).contains("META-INF/LICENSE", file + ".class");
        assertThat(entriesOf(Checkout.jar(module, "-sources"))).contains(file + ".java");
        assertThat(entriesOf(Checkout.jar(module, "-javadoc")))
                .contains(file + ".html")
                .noneMatch(name -> name.contains("/internal/"));
    }

    private static List<String> entriesOf(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
