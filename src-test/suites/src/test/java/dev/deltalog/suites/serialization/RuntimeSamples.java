package dev.deltalog.suites.serialization;

import static dev.deltalog.runtime.expressions.Expressions.column;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Aggregate;
import dev.deltalog.runtime.CatalogTable;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFeatures;
import dev.deltalog.runtime.TableProperties;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.PredicateSplit;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.follow.FileIdentity;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.suites.arbitraries.LeafArbitraries;
import dev.deltalog.suites.serialization.generated.ModelArbitraries;
import dev.deltalog.suites.serialization.generated.RuntimeLeaves;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An arbitrary for each kind of value in the runtime. */
final class RuntimeSamples {
    private static final LeafArbitraries LEAVES = new LeafArbitraries();
    private static final String UUID = "3a0d65cd-4056-49b8-937b-95f9e3ee90e5";

    private RuntimeSamples() {}

    static Stream<Arbitrary<SampleKind>> all(Snapshot table) {
        return Stream.of(generated(), expressions(), logFiles(), plainValues(), valuesOf(table))
                .flatMap(kinds -> kinds);
    }

    private static Stream<Arbitrary<SampleKind>> generated() {
        return new ModelArbitraries(new RuntimeLeaves())
                .byCodec().values().stream().map(SampleKind::of);
    }

    private static Stream<Arbitrary<SampleKind>> expressions() {
        Stream<Arbitrary<? extends Expression>> kinds = Stream.concat(
                Stream.of(
                        LEAVES.strings().map(text -> column("a", "b c").startsWith(text)),
                        LEAVES.strings().map(Expressions::opaque),
                        Arbitraries.<Object>oneOf(
                                        LEAVES.strings(),
                                        LEAVES.longs(),
                                        Arbitraries.of(Instant.EPOCH, new byte[] {1}, Double.NaN))
                                .map(Expressions::literal)),
                Stream.of(
                                "a",
                                "a < 1.10",
                                "a IS NULL",
                                "a IN (1, 2)",
                                "NOT a",
                                "a AND b",
                                "a OR b",
                                "year(CAST(a AS DATE))")
                        .map(sql -> Arbitraries.just(Expressions.parse(sql))));
        return kinds.flatMap(kind -> Stream.of(SampleKind.of(kind), SampleKind.as(Expression.class, kind)));
    }

    private static Stream<Arbitrary<SampleKind>> logFiles() {
        return Stream.of(
                        "7.json",
                        "7.crc",
                        "3.7.compacted.json",
                        "7.checkpoint.parquet",
                        "7.checkpoint.1.2.parquet",
                        "7.checkpoint." + UUID + ".json",
                        "_last_checkpoint",
                        "_staged_commits/7." + UUID + ".json",
                        "_staged_commits/7.json",
                        "_sidecars/a.parquet")
                .map(name -> Arbitraries.just(FileNames.parse(new Path("/t/_delta_log/" + name))))
                .flatMap(kind -> Stream.of(SampleKind.of(kind), SampleKind.as(LogFile.class, kind)));
    }

    private static Stream<Arbitrary<SampleKind>> plainValues() {
        Arbitrary<Long> counts = Arbitraries.longs().between(0, 1L << 40);
        Expression onPartition = Expressions.parse("day = DATE '2025-03-01'");
        return Stream.of(
                        counts.map(count -> new Aggregate<>(count, null)),
                        LEAVES.strings().map(doubt -> new Aggregate<>(null, doubt)),
                        Arbitraries.<Object>of(-0.0, 1e30f, Float.NEGATIVE_INFINITY, Instant.EPOCH, new byte[] {-1})
                                .map(value -> new Aggregate<>(value, null)),
                        counts.map(DeltaTimeTravelSpec::ofVersion),
                        Arbitraries.of("UTC", "Europe/Berlin")
                                .map(ZoneId::of)
                                .injectNull(0.3)
                                .map(zone -> new BoundPredicate(onPartition, StructType.fromSql("day DATE"), zone)),
                        counts.map(Instant::ofEpochMilli).map(DeltaTimeTravelSpec::ofTimestamp),
                        LEAVES.lists(counts)
                                .map(rows -> RowIndexes.of(rows.stream().mapToLong(row -> row))),
                        Arbitraries.of(
                                PredicateSplit.of(List.of(onPartition), List.of()),
                                PredicateSplit.of(List.of(), List.of(onPartition, onPartition.not()))))
                .map(SampleKind::of);
    }

    private static Stream<Arbitrary<SampleKind>> valuesOf(Snapshot table) {
        Configuration conf = new Configuration();
        List<AddFile> files = table.files().toList();
        Metadata metadata = table.getMetadata();
        List<ScanSplit> splits = table.scan()
                .filter(Expressions.parse("id > 2 AND region <> 'région 0'"))
                .splits();
        return Stream.of(
                SampleKind.of(Arbitraries.of(splits)
                        .map(split -> split.getParts().get(0))
                        .flatMap(part -> Arbitraries.of(part, part.withInlineContent("{}")))),
                SampleKind.of(
                        Arbitraries.just(splits.get(0).getFilter().orElseThrow().withWriterZone("Asia/Tokyo"))),
                SampleKind.of(Arbitraries.of(table.scan().partitions().toList())),
                SampleKind.of(Arbitraries.of(FollowOffset.startOf(table), FollowOffset.after(table))),
                SampleKind.of(Arbitraries.of(
                                files.get(0), files.get(1).withDeletionVector(Descriptors.inline(RowIndexes.of(0))))
                        .map(FileIdentity::of)),
                SampleKind.of(LEAVES.stringMaps()
                        .map(CatalogTable.of("t", new Path("/data/a b%20c"))
                                .withSchema(metadata.schema())
                                .withPartitionColumnNames(metadata.getPartitionColumns())::withProperties)),
                SampleKind.judgedBy(
                        FileStatistics.class,
                        Arbitraries.of(files)
                                .map(file -> FileStatistics.of(table, file).orElseThrow()),
                        stats -> List.of(stats, stats.min("id").orElseThrow())),
                SampleKind.judgedBy(
                        ScanSplit.class,
                        Arbitraries.of(splits),
                        split -> List.of(split, split.files(conf).toList())),
                SampleKind.judgedBy(
                        PartitionValues.class,
                        Arbitraries.just(PartitionValues.of(table).withWriterZone(ZoneId.of("Asia/Tokyo"))),
                        values -> values.read(files.get(0))),
                SampleKind.judgedBy(
                        ReadSpec.class,
                        Arbitraries.just(table.scan().readSpec().withWriterZone(ZoneId.of("Asia/Tokyo"))),
                        spec -> List.of(
                                spec.getPhysicalSchema(),
                                spec.location(files.get(0)),
                                spec.partitionValues(files.get(0)))),
                SampleKind.judgedBy(
                        TableFeatures.class,
                        Arbitraries.just(TableFeatures.of(table.getProtocol(), metadata)),
                        TableFeatures::getSupported),
                SampleKind.judgedBy(
                        TableProperties.class,
                        Arbitraries.just(TableProperties.of(metadata.withName("t")
                                .withDescription("A table")
                                .withConfiguration(StringMap.of("delta.appendOnly", "true")))),
                        TableProperties::isAppendOnly));
    }
}
