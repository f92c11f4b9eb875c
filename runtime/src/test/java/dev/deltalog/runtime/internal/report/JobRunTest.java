package dev.deltalog.runtime.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.runtime.reports.ProgressReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class JobRunTest {
    private final List<Object> heard = new ArrayList<>();

    private final DeltaLogListener failing = new DeltaLogListener() {
        @Override
        public void onProgress(ProgressReport report) {
            heard.add(report.getStep() + " " + report.getTotal().orElseThrow());
            throw new IllegalStateException("a broken listener");
        }

        @Override
        public void onMaintenance(MaintenanceReport report) {
            heard.add(List.of(
                    report.getOperation(),
                    report.isApplied(),
                    report.getFiles(),
                    report.getSizeInBytes(),
                    report.getFailure().map(failure -> failure.getType() + ": " + failure.getMessage())));
        }
    };

    private final TableContext table = DeltaLogImpl.tableOf(DeltaLog.forTable(
            new Configuration(false),
            TableFixture.SAMPLE.toString(),
            DeltaLogOptions.defaults().withListener(failing)));

    @Test
    void aListenerHearsOfStepsAndTotalsAndItsFailureHarmsNothing() {
        String plan = JobRun.planning(table.reporter(), "VACUUM", run -> {
            run.step("listing", Optional.of(3L));
            run.count(2, 20);
            return "a plan";
        });
        assertThat(plan).isEqualTo("a plan");
        assertThat(heard).containsExactly("listing 3", List.of("VACUUM", false, 2L, 20L, Optional.empty()));
    }

    @Test
    void aFailureIsReportedAndThrown() {
        DeltaLogException failure = new DeltaLogException("no");
        assertThatThrownBy(() -> JobRun.applying(table.reporter(), "VACUUM", run -> {
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(heard).containsExactly(List.of("VACUUM", true, 0L, 0L, Optional.of("DeltaLogException: no")));
    }
}
