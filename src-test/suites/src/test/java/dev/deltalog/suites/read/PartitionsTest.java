package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.PartitionSummary;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.support.LogBuilder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionsTest {
    @TempDir
    Path root;

    private Scan scan(DataType type, AddFile... files) {
        StructType schema = StructType.of().add("id", PrimitiveType.LONG).add("p", type);
        LogBuilder builder = new LogBuilder(root)
                .commit(
                        LogBuilder.PROTOCOL,
                        LogBuilder.METADATA.withSchemaString(schema.toJson()).withPartitionColumns("p"))
                .commit(files);
        return builder.log().snapshot().scan();
    }

    private static AddFile file(String name, String value) {
        return LogBuilder.add(name)
                .withPartitionValues(StringMap.of("p", value))
                .withSize(10)
                .withStats("{\"numRecords\":3}");
    }

    @Test
    void partitionsAreComparedAndSortedByValue() {
        Scan scan = scan(
                PrimitiveType.INTEGER,
                file("a", "10"),
                file("b", "007"),
                file("c", "7"),
                file("d", ""),
                file("e", "10").withStats(Optional.empty()));

        assertThat(scan.partitions()
                        .map(p -> p.getValues().get("p") + " " + p.getFiles() + " " + p.getBytes() + " "
                                + p.getRows().orElse(-1L)))
                .containsExactly("null 1 10 3", "7 2 20 6", "10 2 20 -1");
        assertThat(scan.filter(Expressions.parse("p > 0"))
                        .partitions()
                        .map(p -> p.typedValues().get("p")))
                .containsExactly(7, 10);
        assertThat(scan.filter(Expressions.parse("p = 1")).partitions()).isEmpty();
    }

    @Test
    void aWallClockTimeJoinsAnInstantOnlyInAKnownZone() {
        Scan scan = scan(PrimitiveType.TIMESTAMP, file("a", "1970-01-01 09:00:00"), file("b", "1970-01-01T00:00:00Z"));

        assertThat(scan.partitions()).hasSize(2);
        assertThat(scan.inZone(ZoneId.of("Asia/Tokyo"))
                        .partitions()
                        .map(p -> p.typedValues().get("p")))
                .containsExactly(Instant.EPOCH);
    }

    @Test
    void aMalformedValueIsListedAsItsText() {
        PartitionSummary partition = scan(PrimitiveType.INTEGER, file("a", "seven"))
                .partitions()
                .toList()
                .get(0);

        assertThat(partition.getValues()).isEqualTo(StringMap.of("p", "seven"));
        assertThatThrownBy(partition::typedValues).hasMessageContaining("seven");
    }

    @Test
    void mappedColumnsGoByTheirLogicalNames() {
        Transaction create = DeltaLog.forTable(root)
                .createTable(StructType.of().add("id", PrimitiveType.LONG).add("a.b", PrimitiveType.DATE), "a.b")
                .setProperty("delta.columnMapping.mode", "name");
        String physical = create.getMetadata().schema().getFields().get(1).physicalName();
        Snapshot table = create.add(file("a", "").withPartitionValues(StringMap.of(physical, "1970-01-01")))
                .commit("WRITE")
                .snapshot();

        assertThat(table.scan().partitions().map(PartitionSummary::getValues))
                .containsExactly(StringMap.of("a.b", "1970-01-01"));
        assertThat(table.scan().partitions().flatMap(p -> p.typedValues().values().stream()))
                .containsExactly(LocalDate.EPOCH);
    }
}
