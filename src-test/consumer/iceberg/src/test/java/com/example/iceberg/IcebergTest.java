package com.example.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.datafiles.DataFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Files;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergTest {
    @Test
    void theHostsHadoopKeepsWhatTheRuntimeLeavesOut() throws ClassNotFoundException {
        assertEquals(
                "Keytab",
                Class.forName("org.apache.kerby.kerberos.kerb.keytab.Keytab").getSimpleName());
    }

    @Test
    void icebergWritesZstdAndBothLibrariesReadTheFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.parquet");
        Schema schema = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
        try (FileAppender<Record> out = Parquet.write(Files.localOutput(file.toFile()))
                .schema(schema)
                .set("write.parquet.compression-codec", "zstd")
                .createWriterFunc(GenericParquetWriter::create)
                .build()) {
            out.add(GenericRecord.create(schema).copy("id", 7L));
        }

        try (CloseableIterable<Record> rows = Parquet.read(Files.localInput(file.toFile()))
                .project(schema)
                .createReaderFunc(stored -> GenericParquetReaders.buildReader(schema, stored))
                .build()) {
            assertEquals(7L, rows.iterator().next().getField("id"));
        }
        StructType columns = DataFiles.schemaOf(new Configuration(), new org.apache.hadoop.fs.Path(file.toUri()));
        assertEquals(List.of("id"), columns.fieldNames());
    }
}
