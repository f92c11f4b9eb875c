package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.BinWriter;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Health;
import dev.deltalog.runtime.maintenance.HealthAdvice;
import dev.deltalog.runtime.maintenance.LakeMaintenance;
import dev.deltalog.runtime.maintenance.Maintenance;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaintainWithOptimizeTest {
    @TempDir
    Path lake;

    private TableFixture table(String name, int files, String... properties) {
        TableFixture table = TableFixture.withStoppedClock(lake.resolve(name), properties);
        table.storeAndAppend(IntStream.range(0, files).mapToObj(i -> "f" + i).toArray(String[]::new));
        return table;
    }

    private static List<String> advice(TableFixture table) {
        return Health.of(table.log.snapshot()).getAdvice().stream()
                .map(HealthAdvice::getMessage)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void optimizesBeforeTheOtherWorkAndThenDoesNothing(int checkpointInterval) throws IOException {
        TableFixture table = table("t", 51, "delta.checkpointInterval", "" + checkpointInterval);
        table.store("stray");
        table.passDays(8);
        assertThat(advice(table)).singleElement().asString().contains("with deltalog optimize.");
        Maintenance plan = Maintenance.plan(table.log, CountingWriter::plan);
        assertThat(plan.preview().getRewrittenFiles().map(FileSummary::getCount))
                .contains(51L);
        assertThat(table.paths()).hasSize(51);

        MaintenanceResult result = plan.apply();

        assertThat(result.getRewrittenFiles().map(FileSummary::getCount)).contains(51L);
        assertThat(result.getVacuumedFiles().map(FileSummary::getExamples)).contains(List.of("stray"));
        assertThat(table.paths()).hasSize(1);
        assertThat(table.stored()).hasSize(51);
        assertThat(advice(table)).isEmpty();
        List<String> log = table.logNames();
        assertThat(Maintenance.plan(table.log, CountingWriter::plan).apply().getRewrittenFiles())
                .isEmpty();
        assertThat(table.logNames()).isEqualTo(log);
    }

    @Test
    void isDueExactlyWhereHealthAdvisesIt() throws IOException {
        TableFixture few = table("few", 50);
        assertThat(advice(few)).isEmpty();
        Maintenance.plan(few.log, CountingWriter::plan).apply();
        assertThat(few.log.snapshot().getVersion()).isEqualTo(1);

        TableFixture deleted = table("deleted", 1);
        deleted.deleteRows("f0", 6);
        assertThat(advice(deleted)).singleElement().asString().contains("deltalog optimize --purge");
        Maintenance.plan(deleted.log, CountingWriter::plan).apply();
        assertThat(deleted.paths()).containsExactly("new-f0");
    }

    @Test
    void adviceNamesSparkForColumnsThatOptimizeRefuses() {
        TableFixture table = table("t", 51);
        table.begin()
                .updateSchema(StructType.fromSql("id BIGINT, v ARRAY<VARIANT>"))
                .upgradeProtocol()
                .commit("ADD COLUMNS");
        assertThat(advice(table))
                .singleElement()
                .asString()
                .contains("Spark's OPTIMIZE")
                .doesNotContain("deltalog");
    }

    @Test
    void aConflictIsAWarning() {
        TableFixture table = table("t", 51);
        Maintenance plan = Maintenance.plan(table.log, CountingWriter::plan);
        table.remove("f0");
        assertThat(plan.apply().getWarnings()).singleElement().asString().contains("The optimize stopped", "'f0'");
    }

    @Test
    void aLakeOptimizesOneTableAtATimeAndGoesOnAfterARefusal() {
        TableFixture refused = table("a", 51);
        refused.store("stray");
        refused.passDays(8);
        Stream.of("b", "c", "d").forEach(name -> table(name, 51));
        AtomicInteger open = new AtomicInteger();
        Tables tables = Tables.below(
                new Configuration(false),
                lake.toString(),
                DeltaLogOptions.defaults().withClock(refused.clock()));

        List<MaintenanceResult> results = LakeMaintenance.plan(tables, 4, planner -> {
                    if (planner.getSnapshot().getTableRoot().getName().equals("a")) {
                        throw new UnsupportedTableException("It has a variant");
                    }
                    return planner.plan(() -> {
                        assertThat(open.incrementAndGet()).isEqualTo(1);
                        return new BinWriter() {
                            @Override
                            public List<AddFile> write(RewriteBin bin) {
                                return new CountingWriter(unused -> {}).write(bin);
                            }

                            @Override
                            public void close() {
                                open.decrementAndGet();
                            }
                        };
                    });
                })
                .apply();

        assertThat(results).allMatch(result -> result.getFailure().isEmpty());
        assertThat(results)
                .map(result -> result.getRewrittenFiles().isPresent())
                .containsExactly(false, true, true, true);
        assertThat(results.get(0).getWarnings()).containsExactly("The table is not optimized. It has a variant");
        assertThat(results.get(0).getVacuumedFiles()).isPresent();
    }
}
