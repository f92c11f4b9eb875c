package dev.deltalog.suites.query;

import static dev.deltalog.runtime.expressions.Expressions.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.ActionReader;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.support.Corpus;
import dev.deltalog.suites.support.Logs;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Schemas, partition values, statistics and deletion vectors as real writers logged them. */
class CorpusValuesTest {
    private static final Configuration CONF = new Configuration(false);
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void everyDeletionVectorWhoseFileIsPresentHasItsCardinality() throws IOException {
        int decoded = 0;
        List<String> readable = readableNames();
        Set<String> tablesWithAbsentFiles = new LinkedHashSet<>();
        for (File table : Corpus.root().resolve("tables").toFile().listFiles()) {
            DeletionVectors vectors = DeletionVectors.forTable(CONF, new Path(table.toURI()));
            for (DeletionVectorDescriptor vector : loggedVectors(table, readable.contains(table.getName()))) {
                Optional<DeletionVectorDescriptor> present = locate(vector, vectors, table);
                if (present.isPresent()) {
                    assertThat(vectors.read(present.get()).stream().distinct().count())
                            .isEqualTo(vector.getCardinality());
                    decoded++;
                } else {
                    tablesWithAbsentFiles.add(table.getName());
                }
            }
        }
        assertThat(decoded).isEqualTo(94);
        assertThat(tablesWithAbsentFiles).containsExactly("spark--table-with-dv-gigantic");
    }

    @Test
    void everySchemaIsWrittenBackAsItWasRead() throws IOException {
        for (Snapshot snapshot : tablesWithSchemas()) {
            assertThat(JSON.readTree(snapshot.getSchema().toJson()))
                    .isEqualTo(JSON.readTree(
                            snapshot.getMetadata().getSchemaString().orElseThrow()));
            assertThat(snapshot.getFeatures().getUnknown()).isEmpty();
            snapshot.getProperties().validate();
        }
    }

    @Test
    void aFileIsFoundByItsOwnPartitionValuesAndBounds() throws IOException {
        int queries = 0;
        for (Snapshot snapshot : tablesWithSchemas()) {
            Optional<AddFile> file = snapshot.files().toList().stream().findFirst();
            if (file.isPresent()) {
                Expression predicate = describe(snapshot, file.get());
                assertThat(snapshot.scan().filter(predicate).files())
                        .as("%s in %s", predicate, snapshot)
                        .contains(file.get());
                queries++;
            }
        }
        assertThat(queries).isGreaterThan(100);
    }

    private static Expression describe(Snapshot snapshot, AddFile file) {
        List<Expression> facts = new ArrayList<>();
        PartitionValues.of(snapshot)
                .read(file)
                .forEach((name, value) -> facts.add(column(name).nullSafeEq(value)));
        FileStatistics.of(snapshot, file).ifPresent(stats -> {
            for (StructField field : snapshot.getSchema().getFields()) {
                String name = column(field.getName()).toString();
                Stream.concat(stats.min(name).stream(), stats.max(name).stream())
                        .forEach(bound -> facts.add(column(field.getName()).eq(bound)));
            }
        });
        return Expressions.and(facts);
    }

    /** Spark's own tests put a prefix before each file's name, or a placeholder in its path: point to those directly. */
    private static Optional<DeletionVectorDescriptor> locate(
            DeletionVectorDescriptor vector, DeletionVectors vectors, File table) throws IOException {
        Optional<Path> location = vectors.location(vector);
        if (location.isEmpty() || new File(location.get().toUri().getPath()).exists()) {
            return Optional.of(vector);
        }
        try (Stream<java.nio.file.Path> files = Files.walk(table.toPath())) {
            return files.filter(file -> file.toString().endsWith(location.get().getName()))
                    .findFirst()
                    .map(file -> vector.withStorageType("p")
                            .withPathOrInlineDv(file.toUri().toString()));
        }
    }

    private static Set<DeletionVectorDescriptor> loggedVectors(File table, boolean readable) throws IOException {
        Set<DeletionVectorDescriptor> vectors = new LinkedHashSet<>();
        for (File commit : new File(table, "_delta_log").listFiles((directory, name) -> name.endsWith(".json"))) {
            try (ActionReader reader = ActionReader.of(new FileInputStream(commit), commit.toString())) {
                for (SingleAction line : reader.stream().toList()) {
                    line.getAdd().flatMap(AddFile::getDeletionVector).ifPresent(vectors::add);
                    line.getRemove().flatMap(RemoveFile::getDeletionVector).ifPresent(vectors::add);
                }
            }
        }
        if (readable) {
            // Some vectors survive only in a checkpoint.
            open(table.getName())
                    .files()
                    .forEach(file -> file.getDeletionVector().ifPresent(vectors::add));
        }
        return vectors;
    }

    private static List<Snapshot> tablesWithSchemas() throws IOException {
        return readableNames().stream()
                .map(CorpusValuesTest::open)
                .filter(snapshot -> snapshot.getMetadata().getSchemaString().isPresent())
                .toList();
    }

    private static List<String> readableNames() throws IOException {
        List<String> names = new ArrayList<>();
        for (String line : Files.readAllLines(Corpus.root().resolve("expected.jsonl"))) {
            JsonNode state = JSON.readTree(line);
            if (state.get("at").isNull() && !state.has("error")) {
                names.add(state.get("table").asText());
            }
        }
        return names;
    }

    private static Snapshot open(String name) {
        return Logs.open(Corpus.table(name)).snapshot();
    }
}
