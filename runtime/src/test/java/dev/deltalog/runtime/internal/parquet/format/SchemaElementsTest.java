package dev.deltalog.runtime.internal.parquet.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

class SchemaElementsTest {
    @Test
    void agreesWithParquetJava() {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message checkpoint {
                  optional group add {
                    required binary path (STRING) = 7;
                    optional binary raw;
                    optional boolean flag;
                    optional int32 tiny (INTEGER(8,true));
                    optional int32 day (DATE);
                    optional int64 at (TIMESTAMP(MICROS,true));
                    optional int64 local (TIMESTAMP(MICROS,false));
                    optional fixed_len_byte_array(16) amount (DECIMAL(38,2));
                    optional double ratio;
                    optional group tags (MAP) { repeated group key_value { required binary key (STRING); optional float value; } }
                    optional group names (LIST) { repeated group list { optional int64 element; } }
                  }
                }""");

        assertThat(SchemaElements.of(schema))
                .isEqualTo(new ParquetMetadataConverter()
                        .toParquetMetadata(
                                1, new ParquetMetadata(new FileMetaData(schema, Map.of(), "test"), List.of()))
                        .getSchema());
    }
}
