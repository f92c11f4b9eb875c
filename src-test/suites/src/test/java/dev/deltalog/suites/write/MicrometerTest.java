package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.reports.CommitReport;
import dev.deltalog.runtime.reports.Cost;
import dev.deltalog.runtime.reports.DamagedFile;
import dev.deltalog.runtime.reports.OperationReport;
import dev.deltalog.runtime.reports.ReportedFailure;
import dev.deltalog.runtime.reports.ScanReport;
import dev.deltalog.suites.support.Logs;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's binding, with the real Micrometer. */
class MicrometerTest {
    record Metrics(MeterRegistry registry) implements DeltaLogListener {
        @Override
        public void onReport(OperationReport report) {
            Tags tags = Tags.of("kind", report.getClass().getSimpleName())
                    .and(
                            "exception",
                            report.getFailure().map(ReportedFailure::getType).orElse("none"));
            Cost cost = report.getCost();
            registry.timer("deltalog.operations", tags).record(Duration.ofNanos(cost.getDurationNanos()));
            registry.counter("deltalog.store.calls", tags).increment((double) cost.storeCalls());
            registry.summary("deltalog.bytes.read", tags).record((double) cost.getBytesRead());
        }

        @Override
        public void onScan(ScanReport report) {
            long skipped = report.getFilesSkippedByPartition() + report.getFilesSkippedByStatistics();
            registry.counter("deltalog.files.skipped").increment((double) skipped);
        }

        @Override
        public void onCommit(CommitReport report) {
            registry.summary("deltalog.commit.attempts").record((double) report.getAttempts());
        }

        @Override
        public void onDamagedFile(DamagedFile file) {
            registry.counter("deltalog.damaged.files").increment();
        }
    }

    @Test
    void theRegistryGetsWhatHappened(@TempDir Path root) throws IOException {
        TableFixture.create(root);
        MeterRegistry registry = new SimpleMeterRegistry();
        DeltaLog log = Logs.open(root, DeltaLogOptions.defaults().withListener(new Metrics(registry)));

        log.snapshot().newTransaction().add(file("a", 1)).add(file("b", 2)).commit("WRITE");
        Files.writeString(root.resolve("_delta_log/00000000000000000001.crc"), "{");
        assertThat(log.snapshot().scan().filter(Expressions.parse("p = 1")).files())
                .hasSize(1);

        assertThat(registry.get("deltalog.operations")
                        .tags("kind", "SnapshotReport", "exception", "none")
                        .timer()
                        .count())
                .isEqualTo(2);
        assertThat(registry.get("deltalog.store.calls")
                        .tag("kind", "CommitReport")
                        .counter()
                        .count())
                .isPositive();
        assertThat(registry.get("deltalog.files.skipped").counter().count()).isEqualTo(1);
        assertThat(registry.get("deltalog.commit.attempts").summary().totalAmount())
                .isEqualTo(1);
        assertThat(registry.get("deltalog.damaged.files").counter().count()).isEqualTo(1);
    }
}
