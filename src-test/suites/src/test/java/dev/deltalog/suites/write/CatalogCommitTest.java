package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CommitProposal;
import dev.deltalog.runtime.ConcurrentDeleteDeleteException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogCommitTest {
    @TempDir
    java.nio.file.Path root;

    private final Catalog catalog = new Catalog();
    private TableFixture disk;
    private DeltaLog log;

    private static final class Catalog implements CommitCatalog {
        final TreeMap<Long, FileStatus> staged = new TreeMap<>();
        final List<Long> published = new ArrayList<>();
        long latest = -1;
        Runnable beforeRatify = () -> {};
        Runnable afterRatify = () -> {};
        boolean down;

        @Override
        public RatifiedCommits ratifiedCommits(Path tableRoot) throws IOException {
            if (down) {
                throw new IOException("the catalog is down");
            }
            return latest < 0 ? RatifiedCommits.none() : RatifiedCommits.of(latest, staged.values());
        }

        @Override
        public boolean ratify(Path tableRoot, CommitProposal commit) {
            long version = commit.getVersion();
            FileStatus stagedCommit = commit.stage();
            beforeRatify.run();
            if (version != latest + 1) {
                return false;
            }
            latest = version;
            staged.put(version, stagedCommit);
            afterRatify.run();
            return true;
        }

        @Override
        public void onPublished(Path tableRoot, long version) {
            latest = Math.max(latest, version);
            staged.headMap(version, true).clear();
            published.add(version);
        }
    }

    @BeforeEach
    void open() {
        disk = new TableFixture(root);
        log = Logs.open(root, DeltaLogOptions.defaults().withCatalog(catalog));
    }

    private void create() {
        log.createTable(TableFixture.SCHEMA, "p").addFeature("catalogManaged").commit("CREATE TABLE");
    }

    private Transaction adding(String path) {
        return log.snapshot().newTransaction().add(file(path, 1));
    }

    /** The catalog goes down between ratifying and publishing. */
    private void commitWithoutPublishing(Transaction transaction) {
        catalog.afterRatify = () -> catalog.down = true;
        transaction.commit("WRITE");
        catalog.afterRatify = () -> {};
        catalog.down = false;
    }

    @Test
    void stagesRatifiesAndPublishes() {
        create();
        adding("a").commit("WRITE");

        List<java.nio.file.Path> staged = Logs.filesBelow(root.resolve("_delta_log/_staged_commits"));
        assertThat(staged)
                .singleElement()
                .satisfies(file -> assertThat(file).hasSameBinaryContentAs(disk.commitFile(1)));
        assertThat(catalog.published).containsExactly(0L, 1L);
        assertThat(disk.info(1).getInCommitTimestamp()).isPresent();
        assertThat(Logs.paths(log.snapshot())).containsExactly("a");
    }

    @Test
    void unpublishedCommitsCountAndArePublishedLater() {
        create();
        Transaction stale = adding("c");
        commitWithoutPublishing(adding("a"));
        commitWithoutPublishing(adding("b"));
        Snapshot snapshot = log.snapshot();
        assertThat(disk.commitFile(1)).doesNotExist();
        assertThat(FileNames.isUnbackfilledDeltaFile(snapshot.commitFile(1))).isTrue();
        assertThat(FileNames.isBackfilledDeltaFile(snapshot.commitFile(0))).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> snapshot.commitFile(3));

        commitWithoutPublishing(stale);
        snapshot.checkpoint();
        assertThat(disk.commitFile(2)).exists();
        assertThat(disk.commitFile(3)).doesNotExist();
        assertThat(log.backfill()).isEqualTo(3);
        assertThat(catalog.staged).isEmpty();
        assertThat(Logs.paths(log.snapshot())).containsExactly("a", "b", "c");
    }

    @Test
    void aLostRaceRetriesOrConflicts() {
        create();
        Transaction ours = adding("ours");
        catalog.beforeRatify = () -> {
            catalog.beforeRatify = () -> {};
            adding("rival").commit("WRITE");
        };
        assertThat(ours.commit("WRITE").getAttempts()).isEqualTo(2);

        Transaction second =
                log.snapshot().newTransaction().remove(file("ours", 1).remove());
        commitWithoutPublishing(
                log.snapshot().newTransaction().remove(file("ours", 1).remove()));
        assertThatThrownBy(() -> second.commit("DELETE")).isInstanceOf(ConcurrentDeleteDeleteException.class);
    }

    @Test
    void aLostAnswerIsLookedUpOrElseUnknown() {
        create();
        catalog.afterRatify = () -> {
            throw new IllegalStateException("timed out");
        };
        assertThat(adding("a").commit("WRITE").getVersion()).isOne();

        catalog.afterRatify = () -> {
            catalog.down = true;
            throw new IllegalStateException("timed out");
        };
        assertThatThrownBy(() -> adding("b").commit("WRITE")).isInstanceOf(CommitOutcomeUnknownException.class);
    }

    @Test
    void aWriterThatBypassesTheCatalogIsCaughtBeforeTheCatalogForgets() throws IOException {
        create();
        commitWithoutPublishing(adding("a"));
        Files.writeString(disk.commitFile(1), "{\"commitInfo\":{}}");
        assertThatThrownBy(log::backfill).isInstanceOf(CorruptLogException.class);
        assertThat(Logs.paths(log.snapshot())).containsExactly("a");
    }

    @Test
    void handingATableOverStopsFileSystemWriters() {
        TableFixture.create(root);
        Transaction unaware = disk.begin().add(file("a", 1));
        log.snapshot().newTransaction().addFeature("catalogManaged").commit("UPGRADE PROTOCOL");

        assertThatThrownBy(() -> unaware.commit("WRITE")).isInstanceOf(ProtocolChangedException.class);
        assertThatThrownBy(() -> disk.append("a", 1))
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("catalog");
        assertThat(adding("b").commit("WRITE").getVersion()).isEqualTo(2);
        assertThat(log.planCleanup().getSkipReason().orElseThrow()).contains("catalog");
    }

    @Test
    void aCatalogThatOnlyReadsRefuses() {
        create();
        DeltaLog reader = Logs.open(root, DeltaLogOptions.defaults().withCatalog(table -> RatifiedCommits.none()));
        assertThatThrownBy(() -> reader.snapshot().newTransaction().commit("WRITE"))
                .hasMessageContaining("ratify");
    }
}
