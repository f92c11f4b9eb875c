package dev.deltalog.runtime.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignColumnsTest {
    @Test
    void theNextCheckpointNamesTheUnknownColumnsThatHadAValue(@TempDir Path folder) throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        ForeignFile file = new ForeignFile(
                "optional group add { " + ForeignFile.ADD_BASICS + " optional int64 weight; optional int64 unused; }"
                        + " optional group protocol { optional int32 minReaderVersion; optional int32 minWriterVersion; }"
                        + " optional group lease { optional boolean held; }");
        file.add("a").append("weight", 1L);
        file.row("protocol").append("minReaderVersion", 1).append("minWriterVersion", 2);
        file.row("lease").append("held", true);
        table.commit(5, ActionJson.write(table.open().snapshot().getMetadata()));
        Files.write(table.logFile(TableFixture.name(4, "checkpoint.parquet")), file.bytes());

        assertThat(table.open().snapshot().checkpoint().getDroppedNames()).containsExactly("add.weight", "lease");
    }
}
