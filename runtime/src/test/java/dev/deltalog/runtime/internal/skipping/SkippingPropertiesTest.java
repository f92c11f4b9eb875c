package dev.deltalog.runtime.internal.skipping;

import static dev.deltalog.runtime.internal.skipping.RandomQueries.DATA_COLUMNS;
import static dev.deltalog.runtime.internal.skipping.RandomQueries.PARTITION_COLUMNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.PredicateSplit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.Fixtures;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

class SkippingPropertiesTest {
    private static final int FILES = 8;
    private static final int PREDICATES = 25;
    private static final List<RowOracle> EVERY_ENGINE = List.of(RowOracle.values());

    private record DataFile(AddFile add, List<Map<String, Object>> rows, boolean hidesNaN) {}

    @Property(seed = "41", tries = 200)
    @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
    void noFileWithAMatchingRowIsDroppedAndTheResidualIsEnough(@ForAll Random random) {
        RandomQueries queries = new RandomQueries(random);
        Metadata metadata = Fixtures.mapped(Fixtures.table(queries.schema(), "p", "q"));
        List<DataFile> files = files(queries, metadata, random);
        int dropped = 0;
        for (int i = 0; i < PREDICATES; i++) {
            Expression predicate = queries.predicate(3);
            FileFilter filter = FileFilter.of(predicate, Fixtures.protocol(2, 5), metadata);
            FileFilter trusting = filter.knowing(WriterFacts.NONE.loggingNaN());
            for (DataFile file : files) {
                check(predicate, filter, file, filter.mayMatch(file.add()), EVERY_ENGINE);
                check(
                        predicate,
                        trusting,
                        file,
                        trusting.mayMatch(file.add()),
                        file.hidesNaN() ? List.of(RowOracle.NAN_UNORDERED) : EVERY_ENGINE);
                dropped += filter.mayMatch(file.add()) ? 0 : 1;
            }
        }
        // A filter that kept everything would pass the checks above.
        Statistics.collect(dropped > FILES * PREDICATES / 5);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 90));
    }

    @Property(seed = "43", tries = 400)
    void searchingManyChoicesByTheirKeysChangesNoAnswer(@ForAll Random random) {
        RandomQueries queries = new RandomQueries(random);
        Metadata metadata = Fixtures.mapped(Fixtures.table(queries.schema(), "p", "q"));
        List<DataFile> files = files(queries, metadata, random);
        List<Expression> choices = queries.keyedChoices();
        Expression searched = Expressions.or(choices);
        Expression scanned =
                Expressions.and(choices.stream().map(Expression::not).toList()).not();
        for (UnaryOperator<Expression> use : List.<UnaryOperator<Expression>>of(same -> same, Expression::not)) {
            FileFilter filter = FileFilter.of(use.apply(searched), Fixtures.protocol(2, 5), metadata);
            FileFilter plain = FileFilter.of(use.apply(scanned), Fixtures.protocol(2, 5), metadata);
            for (DataFile file : files) {
                check(use.apply(searched), filter, file, filter.mayMatch(file.add()), EVERY_ENGINE);
                assertThat(filter.mayMatch(file.add()) && !plain.mayMatch(file.add()))
                        .as("%s keeps %s", use.apply(searched), file)
                        .isFalse();
            }
        }
    }

    /** With a sidecar for each file or two, the bounds of sidecars and row groups decide too. */
    @Property(seed = "47", tries = 40, shrinking = ShrinkingMode.OFF)
    void noMatchingFileIsDroppedByTheTypedColumnsOfACheckpoint(@ForAll Random random, @ForAll boolean jsonToo)
            throws IOException {
        RandomQueries queries = new RandomQueries(random);
        Metadata metadata = Fixtures.mapped(Fixtures.table(queries.schema(), "p", "q"));
        List<DataFile> files = files(queries, metadata, random);
        File directory = Files.createTempDirectory("skipping").toFile();
        try {
            DeltaLog log = DeltaLog.forTable(new Configuration(false), directory.toString());
            log.createTable(metadata)
                    .setProperty("delta.checkpoint.writeStatsAsJson", Boolean.toString(jsonToo))
                    .setProperty(
                            "delta.checkpoint.writeStatsAsStruct", Boolean.toString(!jsonToo || random.nextBoolean()))
                    .setProperty("delta.checkpointPolicy", random.nextInt(4) == 0 ? "classic" : "v2")
                    .addAll(files.stream().map(DataFile::add).toList())
                    .commit("WRITE");
            Checkpointer.checkpoint(
                    TableState.latest(
                            TableContext.of(new Configuration(false), log.getTableRoot(), DeltaLogOptions.defaults())),
                    1 + random.nextInt(2));
            Snapshot snapshot = log.snapshot();
            for (int i = 0; i < PREDICATES; i++) {
                Expression predicate = queries.predicate(2);
                List<String> kept = snapshot.scan()
                        .filter(predicate)
                        .files()
                        .map(AddFile::getPath)
                        .toList();
                FileFilter filter = FileFilter.of(predicate, snapshot.getProtocol(), metadata);
                files.forEach(file ->
                        check(predicate, filter, file, kept.contains(file.add().getPath()), EVERY_ENGINE));
            }
        } finally {
            FileUtil.fullyDelete(directory);
        }
    }

    @Property(seed = "42", tries = 1000)
    void metadataAndDataPredicatesTogetherEqualTheInput(@ForAll Random random) {
        RandomQueries queries = new RandomQueries(random);
        Expression predicate = queries.predicate(4);

        PredicateSplit split = PredicateSplitter.split(predicate, PARTITION_COLUMNS);

        Expression metadata = Expressions.and(split.getMetadataPredicates());
        Expression both = metadata.and(Expressions.and(split.getDataPredicates()));
        assertThat(PredicateSplitter.isPartitionOnly(metadata, PARTITION_COLUMNS))
                .isTrue();
        for (int i = 0; i < FILES; i++) {
            for (Map<String, Object> row : queries.rows()) {
                assertThat(RowOracle.NAN_HIGHEST.matches(both, row))
                        .as("%s as %s on %s", predicate, split, row)
                        .isEqualTo(RowOracle.NAN_HIGHEST.matches(predicate, row));
            }
        }
    }

    private static void check(
            Expression predicate, FileFilter filter, DataFile file, boolean kept, List<RowOracle> engines) {
        boolean certain = filter.mustMatchPartition(file.add().getPartitionValues());
        Expression residual = filter.residual().orElse(Expressions.literal(true));
        Expression bound =
                filter.boundResidual().map(BoundPredicate::getPredicate).orElse(residual);
        for (RowOracle engine : engines) {
            for (Map<String, Object> row : file.rows()) {
                if (engine.matches(bound, row) != engine.matches(residual, row)) {
                    throw new AssertionError(
                            residual + " is bound as " + bound + ", which differs under " + engine + " for " + row);
                }
                boolean matches = engine.matches(predicate, row);
                boolean returned = kept && engine.matches(residual, row);
                if (returned != matches || (certain && !matches)) {
                    throw new AssertionError(
                            predicate + " is " + matches + " under " + engine + " for " + row + ", but kept=" + kept
                                    + ", certain=" + certain + ", residual " + residual + ": " + file.add());
                }
            }
        }
    }

    private static List<DataFile> files(RandomQueries queries, Metadata metadata, Random random) {
        List<DataFile> files = new ArrayList<>();
        for (int i = 0; i < FILES; i++) {
            DataFile file = i % 2 == 0 ? ourFile(queries, metadata) : carelessFile(queries, metadata, random);
            files.add(new DataFile(file.add().withPath("file-" + i), file.rows(), file.hidesNaN()));
        }
        return files;
    }

    private static DataFile ourFile(RandomQueries queries, Metadata metadata) {
        List<Map<String, Object>> rows = queries.rows();
        FileStatistics.Builder stats = FileStatistics.builder(metadata).numRecords(rows.size());
        for (String name : DATA_COLUMNS) {
            List<Object> values = sortedValues(rows, name);
            stats.nullCount(name, rows.size() - values.size());
            if (!values.isEmpty()) {
                stats.min(name, values.get(0)).max(name, values.get(values.size() - 1));
            }
        }
        AddFile add =
                Fixtures.file(partitionValues(rows, metadata), stats.build().toJson());
        return new DataFile(add, rows, false);
    }

    /** As other writers leave it: strings just cut, decimals through a double, NaN left out, times in a local zone. */
    private static DataFile carelessFile(RandomQueries queries, Metadata metadata, Random random) {
        List<Map<String, Object>> rows = queries.rows();
        JsonObject min = JsonObject.empty();
        JsonObject max = JsonObject.empty();
        JsonObject nulls = JsonObject.empty();
        boolean hidesNaN = false;
        for (String name : DATA_COLUMNS) {
            String key = queries.physicalName(name);
            List<Object> values = new ArrayList<>(sortedValues(rows, name));
            nulls = nulls.with(key, JsonValue.of(rows.size() - values.size()));
            hidesNaN |= random.nextBoolean() && values.removeIf(RowOracle::isNaN);
            min = min.with(key, values.isEmpty() ? JsonValue.NULL : carelessBound(values.get(0)));
            max = max.with(key, values.isEmpty() ? JsonValue.NULL : carelessBound(values.get(values.size() - 1)));
        }
        StringMap partition = partitionValues(rows, metadata);
        if (rows.get(0).get("p") instanceof Instant instant) {
            LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.ofHours(random.nextInt(27) - 12));
            partition =
                    partition.with(queries.physicalName("p"), local.toString().replace('T', ' '));
        }
        String stats = "{\"numRecords\":" + rows.size() + ",\"minValues\":" + min + ",\"maxValues\":" + max
                + ",\"nullCount\":" + nulls + "}";

        return new DataFile(Fixtures.file(partition, stats), rows, hidesNaN);
    }

    private static JsonValue carelessBound(Object value) {
        if (value instanceof String text) {
            return JsonValue.of(RandomQueries.prefix(text, 32));
        }
        if (value instanceof BigDecimal || value instanceof Long) {
            return JsonValue.number(Double.toString(((Number) value).doubleValue()));
        }
        if (value instanceof Instant instant) {
            return JsonValue.of(instant.truncatedTo(ChronoUnit.MILLIS)
                    .atOffset(ZoneOffset.ofHours(-8))
                    .toString());
        }
        if (value instanceof LocalDateTime local) {
            return JsonValue.of(local.truncatedTo(ChronoUnit.MILLIS).toString());
        }
        return JsonValue.of(value.toString());
    }

    private static StringMap partitionValues(List<Map<String, Object>> rows, Metadata metadata) {
        Map<String, Object> partition = new HashMap<>(rows.get(0));
        partition.keySet().retainAll(PARTITION_COLUMNS);
        return PartitionValues.of(metadata).write(partition);
    }

    private static List<Object> sortedValues(List<Map<String, Object>> rows, String name) {
        return rows.stream()
                .map(row -> row.get(name))
                .filter(Objects::nonNull)
                .sorted(RowOracle::order)
                .toList();
    }
}
