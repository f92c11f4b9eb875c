package dev.deltalog.runtime.internal.txn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.datafiles.DataFiles;
import dev.deltalog.runtime.internal.parquet.ForeignFile;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table never takes a directory, or a file, that is someone else's. */
class NewTableDirectoryTest {
    @TempDir
    Path folder;

    @Test
    void theFirstCommitAddsEveryVisibleFile() throws IOException {
        write("t/a b.parquet");
        write("t/_k=1/c.parquet");
        write("t/_temporary/d.parquet");
        write("t/.e.crc");
        Files.createFile(folder.resolve("t/marker_$folder$"));

        assertThatThrownBy(() -> create("t").commit("CREATE")).hasMessageContaining("deltalog convert");
        assertThatThrownBy(() -> create("t", "a%20b.parquet").commit("CREATE"))
                .hasMessageContaining("'_k=1/c.parquet'");
        assertThat(folder.resolve("t/_delta_log")).doesNotExist();
        assertThat(create(
                                "t",
                                "a%20b.parquet",
                                folder.resolve("t/_k=1/c.parquet").toUri().toString())
                        .commit("CREATE")
                        .getVersion())
                .isZero();
        assertThatThrownBy(() -> create("t").commit("CREATE")).isInstanceOf(ProtocolChangedException.class);
    }

    @Test
    void aCloneLooksWhenItIsPlannedAndWhenItIsApplied() throws IOException {
        Snapshot source = create("source").commit("CREATE").snapshot();
        Clone planned = Clone.plan(source, log("target"));
        write("target/a.parquet");

        assertThatThrownBy(planned::apply).hasMessageContaining("'a.parquet'");
        assertThatThrownBy(() -> Clone.plan(source, log("target"))).hasMessageContaining("'a.parquet'");
    }

    @Test
    void noTableIsMadeInsideAnother() throws IOException {
        Snapshot outer = create("t").commit("CREATE").snapshot();
        write("t/k=a/a.parquet");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("t/k=a"));

        assertThatThrownBy(() -> create("t/x/y").commit("CREATE")).hasMessageContaining("inside the table");
        assertThatThrownBy(() -> Clone.plan(outer, log("t/copy"))).hasMessageContaining("inside the table");
        assertThatThrownBy(() -> Convert.plan(log("t/k=a"), StructType.of())).hasMessageContaining("inside the table");
        assertThatThrownBy(() -> Convert.plan(log("link"), StructType.of())).hasMessageContaining("inside the table");
        assertThat(create("t/_hidden/y").commit("CREATE").getVersion()).isZero();
    }

    @Test
    void aFileOfAnotherTableIsNotDescribed() throws IOException {
        create("other").commit("CREATE");
        DataFiles files = DataFiles.of(create("t").commit("CREATE").snapshot());

        assertThatThrownBy(() -> files.describe(write("other/k=a/a.parquet"), Map.of()))
                .hasMessageContaining("belongs to the table");
        assertThat(files.describe(write("t/x/a.parquet"), Map.of()).getPath()).isEqualTo("x/a.parquet");
        assertThat(files.describe(write("loose/a.parquet"), Map.of()).getPath()).endsWith("/loose/a.parquet");
    }

    private DeltaLog log(String directory) {
        return DeltaLog.forTable(new Configuration(), folder.resolve(directory).toString());
    }

    private Transaction create(String directory, String... paths) {
        Transaction transaction = log(directory).createTable(StructType.fromSql("id BIGINT"));
        for (String path : paths) {
            transaction.add(AddFile.builder()
                    .path(path)
                    .partitionValues(StringMap.of())
                    .size(1)
                    .modificationTime(1)
                    .dataChange(true)
                    .build());
        }
        return transaction;
    }

    private String write(String path) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        ForeignFile parquet = new ForeignFile("optional int64 id;");
        parquet.row().append("id", 1L);
        return Files.write(file, parquet.bytes()).toString();
    }
}
