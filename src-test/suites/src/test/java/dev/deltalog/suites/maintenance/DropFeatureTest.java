package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.DropFeature;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DropFeatureTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String BOUNDARY = "delta.requireCheckpointProtectionBeforeVersion";

    @TempDir
    Path root;

    private TableFixture fixture;

    @BeforeEach
    void open() {
        fixture = new TableFixture(root);
    }

    private void create(String columns, String... properties) {
        Transaction creation = fixture.log.createTable(StructType.fromSql(columns));
        Stream.of(properties)
                .map(text -> text.split("=", 2))
                .forEach(pair -> creation.setProperty("delta." + pair[0], pair[1]));
        creation.commit("CREATE TABLE");
    }

    private void commit(Consumer<Transaction> change) {
        Transaction transaction = fixture.begin().rowDutiesMet("materializePartitionColumns");
        change.accept(transaction);
        transaction.upgradeProtocol().commit("WRITE");
    }

    private static AddFile file(String path) {
        return TableFixture.file(path).withSize(1).withStats("{\"numRecords\":9}");
    }

    /** A Parquet file that has only a footer. */
    private AddFile parquet(String path, String fields) throws IOException {
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(new FileMetaData(1, elements(fields), 0, List.of()), footer);
        ByteBuffer bytes = ByteBuffer.allocate(footer.size() + 12).order(ByteOrder.LITTLE_ENDIAN);
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
        Files.write(
                root.resolve(path),
                bytes.put(magic)
                        .put(footer.toByteArray())
                        .putInt(footer.size())
                        .put(magic)
                        .array());
        return file(path).withSize(bytes.capacity());
    }

    private static List<SchemaElement> elements(String fields) {
        return new ParquetMetadataConverter()
                .toParquetMetadata(
                        1,
                        new ParquetMetadata(
                                new org.apache.parquet.hadoop.metadata.FileMetaData(
                                        MessageTypeParser.parseMessageType("message m {" + fields + "}"),
                                        Map.of(),
                                        "test"),
                                List.of()))
                .getSchema();
    }

    private Snapshot drop(String feature) {
        DropFeature plan = DropFeature.plan(fixture.log, feature);
        CommitResult result = plan.apply();
        Snapshot after = fixture.log.snapshot();
        assertThat(result.getWarnings()).isEmpty();
        assertThat(after.getProtocol()).isEqualTo(plan.getProtocol());
        assertThat(after.getFeatures().isSupported(feature)).isFalse();
        assertThat(LogVerification.of(fixture.log).getProblems()).isEmpty();
        return after;
    }

    private void assertRefused(String feature, String... words) {
        long version = fixture.log.snapshot().getVersion();
        assertThatThrownBy(() -> DropFeature.plan(fixture.log, feature))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContainingAll(words);
        assertThat(fixture.log.snapshot().getVersion()).isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource({
        "minWriterVersion=3, checkConstraints, 2",
        "minWriterVersion=4, checkConstraints, 7",
        "enableInCommitTimestamps=true, inCommitTimestamp, 2",
        "enableMaterializePartitionColumnsFeature=true, materializePartitionColumns, 2",
        "feature.domainMetadata=supported, domainMetadata, 2"
    })
    void aWriterFeatureLeavesTheLowestProtocol(String property, String feature, int writerVersion) {
        create("id INT", property);

        Snapshot after = drop(feature);

        assertThat(after.getProtocol().getMinWriterVersion()).isEqualTo(writerVersion);
        assertThat(after.getMetadata().getConfiguration().values()).allMatch("false"::equals);
    }

    @ParameterizedTest
    @CsvSource({
        "feature.vacuumProtocolCheck=supported, vacuumProtocolCheck",
        "feature.geospatial=supported, geospatial",
        "feature.typeWidening-preview=supported, typeWidening-preview",
        "checkpointPolicy=v2, v2Checkpoint",
        "enableDeletionVectors=true, deletionVectors",
        "columnMapping.mode=id, columnMapping"
    })
    void aReaderFeatureLeavesProtectedCheckpoints(String property, String feature) {
        create("id INT", property);

        Snapshot after = drop(feature);

        assertThat(after.getProtocol().getMinReaderVersion()).isEqualTo(1);
        assertThat(after.getFeatures().getSupported()).contains("checkpointProtection");
        assertThat(after.getSchema()).isEqualTo(StructType.fromSql("id INT"));
        assertThat(after.getProperties().getLong(BOUNDARY)).contains(after.getVersion());
        for (long version = after.getVersion() - 3; version <= after.getVersion(); version++) {
            assertThat(root.resolve("_delta_log/" + TableFixture.name(version, "checkpoint.parquet")))
                    .exists();
        }
    }

    @Test
    void saysWhatStandsInTheWay() {
        create("id INT, g GEOMETRY(OGC:CRS84)", "constraints.positive=id > 0", "enableRowTracking=true");

        assertRefused("checkConstraints", "delta.constraints.positive");
        assertRefused("geospatial", "column 'g'");
        assertRefused("domainMetadata", "[rowTracking] need it");
        assertRefused("invariants", "no way to drop it");
        assertRefused("deletionVectors", "does not have it");
    }

    @Test
    void rowIdsGoAndThenDomains() {
        create("id INT", "enableRowTracking=true");
        commit(transaction -> transaction.add(file("a")).setDomainMetadata("mine", "{}"));
        assertThat(DropFeature.plan(fixture.log, "rowTracking")
                        .getRestatedFiles()
                        .getExamples())
                .containsExactly("a");

        Snapshot after = drop("rowTracking");

        assertThat(fixture.live()).containsExactly(file("a").withDataChange(false));
        assertThat(after.getMetadata().getConfiguration()).isEmpty();
        assertThat(after.getDomainMetadata()).containsOnlyKeys("mine");
        assertThat(drop("domainMetadata").getDomainMetadata()).isEmpty();
    }

    @Test
    void vectorsMustBeRewrittenAndTheirFilesGetTombstones() {
        create("id INT", "enableDeletionVectors=true");
        DropFeature early = DropFeature.plan(fixture.log, "deletionVectors");
        DeletionVectorDescriptor vector = DeletionVectorDescriptor.builder()
                .storageType("u")
                .pathOrInlineDv("ab^-aqEH.-t@S}K{vb[*k^")
                .offset(1)
                .sizeInBytes(34)
                .cardinality(1)
                .build();
        commit(transaction -> transaction.add(
                file("a").withStats("{\"numRecords\":9,\"tightBounds\":false}").withDeletionVector(vector)));
        assertRefused(
                "deletionVectors", "1 file of 1 bytes must be rewritten first", ": a. Run deltalog optimize --purge ");
        assertThatThrownBy(early::apply).hasMessageContaining("must be rewritten first");

        commit(transaction -> transaction.remove(fixture.live().get(0).remove()).add(file("b")));

        try (Stream<RemoveFile> tombstones = drop("deletionVectors").tombstones()) {
            assertThat(tombstones.map(RemoveFile::getPath))
                    .containsExactlyInAnyOrder("a", "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SMALLINT     | INT           | optional int32 c (INTEGER(16,true));  | optional int32 c;
            DATE         | TIMESTAMP_NTZ | optional int32 c (DATE);              | optional int64 c;
            DECIMAL(3,1) | DECIMAL(5,1)  | optional int32 c (DECIMAL(3,1));      | optional int32 c (DECIMAL(5,1));
            ARRAY<FLOAT> | ARRAY<DOUBLE> | optional group c (LIST) { repeated group list { optional float element; } } | repeated double c;
            MAP<INT,INT> | MAP<INT,LONG> | optional group c (MAP) { repeated group kv { required int32 k; optional int32 v; } } | optional int32 other;
            """)
    void filesWithOldTypesMustBeRewritten(String from, String to, String narrow, String wide) throws IOException {
        create("c " + from, "enableTypeWidening=true");
        AddFile old = parquet("old", narrow);
        AddFile fresh = parquet("fresh", wide);
        commit(transaction -> transaction.add(old));
        commit(transaction ->
                transaction.updateSchema(StructType.fromSql("c " + to)).add(fresh));
        assertRefused("typeWidening", "1 file ", ": old. Run deltalog optimize --purge ");

        AddFile rewritten = parquet("rewritten", wide);
        assertThat(RewritePlanner.of(fixture.log.snapshot())
                        .smallFileSize(1)
                        .purgingAll()
                        .plan(() -> bin -> List.of(rewritten))
                        .apply()
                        .getRemovedFiles()
                        .getExamples())
                .containsExactly("old");

        assertThat(drop("typeWidening").getSchema()).isEqualTo(StructType.fromSql("c " + to));
    }

    @Test
    void mappingGoesOnlyIfFilesReadAlikeWithoutIt() throws IOException {
        create("s STRUCT<a: INT, b: INT>");
        AddFile both = parquet("both", "optional group s { optional int32 a; optional int32 b; }");
        AddFile one = parquet("one", "optional group s { optional int32 a; } optional binary _change_type;");
        commit(transaction -> transaction.add(both).add(one));
        commit(transaction -> transaction.setProperty("delta.columnMapping.mode", "name"));
        commit(transaction -> transaction.updateSchema(StructType.fromSql("s STRUCT<a: INT>, late INT")));
        assertRefused("columnMapping", "2 files", "logical names");

        commit(transaction -> transaction.updateSchema(StructType.fromSql("s STRUCT<a: INT>")));
        assertRefused("columnMapping", "1 file ", ": both ");

        commit(transaction -> transaction.remove(both.remove()));
        assertThat(drop("columnMapping").getMetadata().getConfiguration()).containsOnlyKeys(BOUNDARY);
    }

    @Test
    void clusteringFollowsTheNamesWhenMappingGoes() {
        create("id INT, `a b` INT", "columnMapping.mode=name");
        commit(transaction -> transaction.clusterBy("id"));
        assertRefused("columnMapping", "column-names-need-mapping");

        commit(transaction -> transaction.updateSchema(StructType.fromSql("id INT")));

        assertThat(drop("columnMapping")
                        .getDomainMetadata()
                        .get("delta.clustering")
                        .getConfiguration())
                .contains("[[\"id\"]]");
    }

    @Test
    void protectionGoesWithTheHistoryAfterTheWait() {
        create("id INT", "enableDeletionVectors=true");
        long boundary = drop("deletionVectors").getVersion();
        assertRefused("checkpointProtection", "history before version " + boundary, "24 hours");

        DeltaLog later = DeltaLog.forTable(
                HADOOP,
                root.toString(),
                DeltaLogOptions.defaults().withClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(25))));
        DropFeature plan = DropFeature.plan(later, "checkpointProtection");
        assertThat(later.earliestVersion()).isZero();
        plan.apply();

        assertThat(later.earliestVersion()).isEqualTo(boundary);
        assertThat(later.snapshot().getProtocol().getMinWriterVersion()).isEqualTo(2);
        assertThat(later.snapshot().getMetadata().getConfiguration()).isEmpty();
    }

    @Test
    void aLostRaceMovesTheBoundary() {
        create("id INT", "feature.vacuumProtocolCheck=supported");

        CommitResult result = DropFeature.plan(
                        racing(4, transaction -> transaction.add(file("a"))), "vacuumProtocolCheck")
                .apply();

        assertThat(result.getVersion()).isGreaterThan(4);
        assertThat(result.snapshot().getProperties().getLong(BOUNDARY)).contains(result.getVersion());
    }

    @Test
    void aTraceThatWinsTheRaceStopsTheDrop() {
        create("id INT", "feature.domainMetadata=supported");
        DropFeature plan =
                DropFeature.plan(racing(1, transaction -> transaction.setDomainMetadata("a", "")), "domainMetadata");

        assertThatThrownBy(plan::apply).hasMessageContaining("used it again");
        assertThat(fixture.log.snapshot().getFeatures().isSupported("domainMetadata"))
                .isTrue();
    }

    /** A log beside which another writer takes a version just as the drop is about to, which is when that reads the clock. */
    private DeltaLog racing(long version, Consumer<Transaction> rival) {
        AtomicBoolean committing = new AtomicBoolean();
        InstantSource clock = () -> {
            if (committing.getAndSet(false)) {
                assertThat(fixture.log.snapshot().getVersion()).isEqualTo(version - 1);
                commit(rival);
            }
            return Instant.now();
        };
        return DeltaLog.forTable(
                HADOOP,
                root.toString(),
                DeltaLogOptions.defaults()
                        .withClock(clock.withZone(ZoneOffset.UTC))
                        .withListener(new DeltaLogListener() {
                            @Override
                            public void onProgress(ProgressReport report) {
                                committing.set(report.getStep().equals("committing"));
                            }
                        }));
    }
}
