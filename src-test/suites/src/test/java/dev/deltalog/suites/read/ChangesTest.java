package dev.deltalog.suites.read;

import static dev.deltalog.suites.support.LogBuilder.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesTest {
    @TempDir
    Path root;

    private LogBuilder builder;
    private DeltaLog log;

    @BeforeEach
    void start() {
        builder = new LogBuilder(root).create();
        for (String path : List.of("a", "b", "c", "d")) {
            builder.commit(CommitInfo.builder().operation("WRITE " + path).build(), add(path));
        }
        log = builder.log();
    }

    @Test
    void givesTheActionsAsLogged() {
        assertThat(log.changes(2, 3).map(commit -> commit.getActions().get(1))).containsExactly(add("b"), add("c"));
        assertThat(log.changes(4, 4).flatMap(Commit::lines)).endsWith(add("d").wrap());
        assertThat(log.history()
                        .map(commit -> commit.getCommitInfo()
                                .flatMap(CommitInfo::getOperation)
                                .orElse("none")))
                .containsExactly("WRITE d", "WRITE c", "WRITE b", "WRITE a", "none");
    }

    @Test
    void aFollowerThatIsUpToDateGetsNothing() {
        assertThat(log.changes(5)).isEmpty();
        assertThatThrownBy(() -> log.changes(6))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContaining("0 to 4");
        assertThatThrownBy(() -> log.changes(3, 5)).hasMessageContainingAll("commit 5", "does not exist yet");
        assertThatThrownBy(() -> log.changes(-1)).isInstanceOf(VersionNotFoundException.class);
        assertThatThrownBy(() -> log.changes(3, 2)).hasMessageContaining("ends before it starts");
    }

    @Test
    void readsOnlyTheCommitsThatAreReached() {
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        assertThat(watch.log().changes(1).findFirst().map(Commit::getVersion)).contains(1L);
        assertThat(watch.log().history().findFirst().map(Commit::getVersion)).contains(4L);
        assertThat(watch.opened).containsExactly("00000000000000000001.json", "00000000000000000004.json");
        assertThat(watch.openFiles).hasValue(0);
    }

    @Test
    void aGapIsAnErrorAndCleanedUpCommitsAreOutOfRange() throws IOException {
        builder.deleteCommits(2);
        assertThatThrownBy(() -> log.changes(0))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("commit 2 is missing");
        assertThatThrownBy(() -> log.changes(2)).isInstanceOf(CorruptLogException.class);
        assertThatThrownBy(() -> log.history().toList()).hasMessageContaining("commit 2 is missing");
        assertThat(log.changes(3)).hasSize(2);

        builder.deleteCommits(0, 1);
        assertThatThrownBy(() -> log.changes(1))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContaining("3 to 4");
    }

    @Test
    void aTornCommitFailsWhenItIsReached() {
        builder.text(builder.file(3, ".json"), "{\"add\":{\"path\":\"c");
        Iterator<Commit> commits = log.changes(2).iterator();
        assertThat(commits.next().getVersion()).isEqualTo(2);
        assertThatThrownBy(commits::next).hasMessageContaining("00003.json, line 1");
        assertThatThrownBy(commits::next).hasMessageContaining("00003.json, line 1");
    }

    @Test
    void aTableWithoutMetadataStillHasAHistory() throws IOException {
        builder.json(builder.file(0, ".json"), List.of(LogBuilder.PROTOCOL)).times(1, 2, 3, 4, 5);
        assertThatThrownBy(log::snapshot).hasMessageContaining("no metaData action");
        assertThat(log.history().findFirst().map(Commit::getTimestamp)).contains(Instant.ofEpochMilli(5));
    }
}
