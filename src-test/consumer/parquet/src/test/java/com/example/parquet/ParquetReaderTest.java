package com.example.parquet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.datafiles.DataFiles;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetReaderTest {
    private final Configuration conf = new Configuration();

    @Test
    void readsTheRowsThatAreNotDeleted(@TempDir File folder) throws IOException {
        String root = folder.toString();
        writeThreeRowsAndDeleteTheSecond(root);
        List<Long> ids = new ArrayList<>();

        DeltaLogOptions options = DeltaLogOptions.defaults().withReaderFeatures(Set.of("deletionVectors"));
        Scan scan = DeltaLog.forTable(conf, root, options).snapshot().scan();
        ReadSpec spec = scan.readSpec();
        for (AddFile file : scan.files().toList()) {
            RowIndexes deleted = spec.deletionVectors(conf).deletedRows(file);
            var builder = ParquetReader.builder(new GroupReadSupport(), spec.location(file));
            try (ParquetReader<Group> reader = builder.withConf(conf).build()) {
                for (Group row = reader.read(); row != null; row = reader.read()) {
                    if (!deleted.contains(reader.getCurrentRowIndex())) {
                        ids.add(row.getLong("id", 0));
                    }
                }
            }
        }

        assertEquals(List.of(10L, 12L), ids);
    }

    private void writeThreeRowsAndDeleteTheSecond(String root) throws IOException {
        Snapshot empty = DeltaLog.forTable(conf, root)
                .createTable(Metadata.builder()
                        .schemaString(StructType.fromSql("id BIGINT").toJson())
                        .build())
                .setProperty("delta.enableDeletionVectors", "true")
                .commit("CREATE TABLE")
                .snapshot();
        DataFiles files = DataFiles.of(empty);
        Path path = new Path(root, "a.parquet");
        try (var writer = ExampleParquetWriter.builder(HadoopOutputFile.fromPath(path, conf))
                .withType(files.parquetSchema())
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (long id = 10; id < 13; id++) {
                writer.write(new SimpleGroup(files.parquetSchema()).append("id", id));
            }
        }
        Snapshot full =
                empty.newTransaction().add(files.describe(path)).commit("WRITE").snapshot();
        full.newTransaction()
                .deleteRows(full.files().toList().get(0), RowIndexes.of(1))
                .commit("DELETE");
    }
}
