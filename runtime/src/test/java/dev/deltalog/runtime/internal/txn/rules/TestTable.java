package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.txn.rules.Edits.all;
import static dev.deltalog.runtime.internal.txn.rules.Samples.COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.files.LogFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A table that a test changes through the public API. Its first commit starts from {@link Samples#COLUMNS}. */
final class TestTable {
    private static final Configuration CONFIGURATION = new Configuration(false);

    private final Path directory;
    private final DeltaLog log;

    TestTable(Path root) {
        this(root, DeltaLogOptions.defaults());
    }

    TestTable(Path root, DeltaLogOptions options) {
        this.directory = root.resolve("_delta_log");
        this.log = DeltaLog.forTable(CONFIGURATION, root.toString(), options);
    }

    Snapshot snapshot() {
        return log.snapshot();
    }

    Map<String, String> properties() {
        return snapshot().getMetadata().getConfiguration();
    }

    StructField columnNamed(String name) {
        return snapshot().getSchema().field(name).orElseThrow();
    }

    Transaction begin(Edit... edits) {
        return all(edits).apply(log.exists() ? snapshot().newTransaction() : log.createTable(COLUMNS));
    }

    CommitResult commit(Edit... edits) {
        return begin(edits).commit("TEST");
    }

    TestTable accepts(Edit... edits) {
        assertThat(commit(edits).getWarnings()).isEmpty();
        return this;
    }

    void warns(String rule, Edit... edits) {
        CommitResult result = commit(edits);
        assertThat(result.getWarnings()).singleElement().asString().endsWith(" [" + rule + "]");
        assertThat(Files.exists(commitFile(result.getVersion()))).isTrue();
    }

    void refuses(String rule, Edit... edits) {
        refuses(rule, begin(edits));
    }

    void refuses(String rule, Transaction transaction) {
        List<String> before = logFiles();
        assertThatThrownBy(() -> transaction.commit("TEST"))
                .isInstanceOf(
                        switch (rule) {
                            case "append-only" -> UnsupportedOperationException.class;
                            case "row-duties" -> UnsupportedTableException.class;
                            default -> InvalidCommitException.class;
                        })
                .hasMessageEndingWith(" [" + rule + "]");
        assertThat(logFiles()).isEqualTo(before);
    }

    /** Writes version 0 as another writer might, with no checks. */
    TestTable createdElsewhere(Protocol protocol, StructType schema, String... properties) {
        Metadata metadata = Metadata.builder()
                .id("foreign")
                .schemaString(schema.toJson())
                .configuration(StringMap.of(properties))
                .build();
        try {
            Files.createDirectories(directory);
            Files.write(commitFile(0), List.of(ActionJson.write(protocol), ActionJson.write(metadata)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** The actions of one kind in the newest commit. */
    <T extends Action> List<T> written(Class<T> kind) {
        try (Stream<String> lines = Files.lines(commitFile(snapshot().getVersion()))) {
            return lines.map(line -> ActionJson.read(line).unwrap())
                    .filter(kind::isInstance)
                    .map(kind::cast)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path commitFile(long version) {
        return directory.resolve(new LogFile.Commit(version).name());
    }

    private List<String> logFiles() {
        return Stream.ofNullable(directory.toFile().list())
                .flatMap(Stream::of)
                .sorted()
                .toList();
    }
}
