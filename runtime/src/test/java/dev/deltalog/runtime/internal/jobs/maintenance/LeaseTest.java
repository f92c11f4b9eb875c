package dev.deltalog.runtime.internal.jobs.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
    private TableFixture table;

    @BeforeEach
    void create(@TempDir Path folder) {
        table = TableFixture.withStoppedClock(folder);
    }

    @Test
    void aSlowVacuumRenewsItsLease() {
        try (Lease lease = Lease.take(markers(), Lease.Kind.VACUUM)) {
            for (int i = 0; i < 12; i++) {
                table.pass(Duration.ofMinutes(20));
                lease.keepAlive();
            }
            assertThatThrownBy(() -> Lease.take(markers(), Lease.Kind.RESTORE)).isInstanceOf(TableBusyException.class);
        }
        assertThat(markers().list()).map(StoredFile::name).containsExactly("readme.txt");
    }

    private MarkerFolder markers() {
        return MarkerFolder.of(DeltaLogImpl.tableOf(table.log), table.log.getTableRoot());
    }
}
