package com.example.audit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditorTest {
    @Test
    void resumesFromTheStateInTheTable(@TempDir Path root) throws IOException {
        DeltaLog log = DeltaLog.forTable(new Configuration(), root.toString());
        log.createTable(StructType.of().add("id", PrimitiveType.LONG))
                .add(file("a"))
                .commit("CREATE TABLE");
        assertEquals(1, Auditor.audit(log).getFilesAdded());

        log.snapshot()
                .newTransaction()
                .add(file("b"))
                .add(file("c"))
                .commit("WRITE")
                .snapshot()
                .checkpoint();

        assertEquals(
                "{\"nextVersion\":3,\"filesAdded\":3,\"lastOperation\":\"WRITE\"}",
                new ObjectMapper().writeValueAsString(Auditor.audit(log)));
    }

    private static AddFile file(String name) {
        return AddFile.builder()
                .path(name + ".parquet")
                .partitionValues(StringMap.of())
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .build();
    }
}
