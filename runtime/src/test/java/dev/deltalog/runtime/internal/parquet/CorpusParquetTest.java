package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.actions;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.adds;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CorpusParquetTest {
    @TestFactory
    Stream<DynamicTest> everyRowOfEveryFileIsReadAndSurvivesOurWriter() throws IOException {
        Path tables = Path.of(System.getProperty("deltalog.shared", "absent"), "corpus", "tables");
        assumeTrue(Files.isDirectory(tables), "The corpus is not at " + tables);
        try (Stream<Path> paths = Files.walk(tables)) {
            return paths.filter(path -> path.toString().endsWith(".parquet")).sorted().toList().stream()
                    .map(path -> dynamicTest(tables.relativize(path).toString(), () -> check(path)));
        }
    }

    private static void check(Path path) throws IOException {
        ParquetLogFile file = open(Files.readAllBytes(path));
        List<Action> actions = actions(file);
        assertThat(actions).as(path.toString()).hasSize((int) file.rowCount());

        assertThat(adds(file).stream().map(add -> add.withStats(Optional.empty())))
                .containsExactlyElementsOf(actions.stream()
                        .filter(AddFile.class::isInstance)
                        .map(add -> ((AddFile) add).withDataChange(false).withStats(Optional.empty()))
                        .toList());

        List<Action> storable = actions.stream()
                .map(action -> action instanceof RemoveFile remove
                        ? remove.withStats(Optional.empty()).withTags(null)
                        : action)
                .toList();
        assertThat(actions(open(ParquetFixtures.write(CheckpointFormat.V2, storable))))
                .containsExactlyInAnyOrderElementsOf(storable);
    }
}
