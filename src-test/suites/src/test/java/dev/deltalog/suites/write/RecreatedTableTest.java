package dev.deltalog.suites.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table that is dropped and recreated reuses its log's file names. An old snapshot must never read the new files. */
class RecreatedTableTest {
    @TempDir
    Path root;

    private TableFixture build(String file, boolean checkpoint) {
        FileUtil.fullyDeleteContents(root.toFile());
        TableFixture table = TableFixture.create(root);
        table.append(file + "1", 1);
        if (checkpoint) {
            table.log.snapshot().checkpoint();
        }
        table.append(file + "2", 1);
        return table;
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void anOldSnapshotFails(boolean oldCheckpoint, boolean newCheckpoint) {
        Snapshot old = build("old", oldCheckpoint).log.snapshot();
        build("new", newCheckpoint);

        for (Runnable read : List.<Runnable>of(
                () -> TableFixture.files(old),
                () -> old.tombstones().close(),
                () -> old.scan().splits(),
                old::getTransactions)) {
            assertThatThrownBy(read::run)
                    .isInstanceOf(TableNotFoundException.class)
                    .hasMessageContaining("dropped and recreated");
        }
        assertThat(TableFixture.paths(old.update())).containsExactly("new1", "new2");
    }

    @Test
    void aStreamThatMustChooseItsSegmentAgainFails() {
        Snapshot old = build("old", true).log.snapshot();
        AtomicBoolean dropped = new AtomicBoolean();
        Snapshot watched = InterceptedLogs.open(root, (call, real) -> {
                    if (call.startsWith("openRandomAccess") && !dropped.getAndSet(true)) {
                        build("new", false);
                    }
                    return real.proceed();
                })
                .snapshotAt(old.getVersion());
        assertThatThrownBy(() -> TableFixture.files(watched)).isInstanceOf(TableNotFoundException.class);
    }

    @Test
    void aLogWhoseFilesOnlyGotNewTimesIsTheSameTable() throws IOException {
        TableFixture table = build("old", true);
        Snapshot snapshot = table.log.snapshot();
        table.age(Duration.ofDays(1));
        assertThat(TableFixture.paths(snapshot)).containsExactly("old1", "old2");
    }
}
