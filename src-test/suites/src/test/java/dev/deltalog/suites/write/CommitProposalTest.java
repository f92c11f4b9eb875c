package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CommitProposal;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.MemoryCatalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a catalog is told of a commit, and what it can do with it. */
class CommitProposalTest {
    @TempDir
    Path root;

    private final MemoryCatalog catalog = new MemoryCatalog();
    private DeltaLog log;

    @BeforeEach
    void create() {
        log = Logs.open(root, DeltaLogOptions.defaults().withCatalog(catalog));
        log.createTable(TableFixture.SCHEMA, "p").addFeature("catalogManaged").commit("CREATE TABLE");
    }

    @Test
    void aProposalHasTheTimestampAndTheChanges() {
        log.snapshot()
                .newTransaction()
                .setProperty("owner", "ops")
                .setDomainMetadata("audit", "{}")
                .upgradeProtocol()
                .commit("ALTER");
        log.snapshot().newTransaction().add(file("a", 1)).commit("WRITE");
        TableFixture disk = new TableFixture(root);

        CommitProposal creation = catalog.accepted.get(0);
        assertThat(creation.getPreviousMetadata()).isEmpty();
        assertThat(creation.getProtocol()).contains(log.snapshotAt(0).getProtocol());
        CommitProposal change = catalog.accepted.get(1);
        assertThat(change.getPreviousMetadata()).isEqualTo(creation.getMetadata());
        assertThat(change.getMetadata()).contains(log.snapshot().getMetadata());
        assertThat(change.getProtocol()).contains(log.snapshot().getProtocol());
        assertThat(change.getDomainMetadata())
                .extracting(DomainMetadata::getDomain)
                .containsExactly("audit");
        CommitProposal append = catalog.accepted.get(2);
        assertThat(append.getMetadata()).isEmpty();
        assertThat(append.getProtocol()).isEmpty();
        assertThat(disk.info(2).getInCommitTimestamp())
                .contains(append.getTimestamp().toEpochMilli());
        assertThat(disk.commitFile(2)).hasContent(append.getContent());
    }

    @Test
    void inlineCommitsAreReadCheckedAndPublished() {
        catalog.keepsInline = true;
        Transaction stale = log.snapshot().newTransaction().add(file("c", 1));
        catalog.commitWithoutPublishing(root, "a");
        catalog.keepsInline = false;
        catalog.commitWithoutPublishing(root, "b");
        catalog.keepsInline = true;
        TableFixture disk = new TableFixture(root);

        assertThat(disk.commitFile(1)).doesNotExist();
        assertThat(Logs.paths(log.snapshotAt(1))).containsExactly("a");
        assertThat(log.history().map(Commit::getVersion)).containsExactly(2L, 1L, 0L);
        assertThat(log.versionAtOrBefore(catalog.accepted.get(1).getTimestamp()))
                .isOne();
        assertThat(log.snapshot().scan().splits().stream()
                        .map(SerializationUtils::clone)
                        .flatMap(split -> split.files(new Configuration(false)))
                        .map(AddFile::getPath))
                .containsExactlyInAnyOrder("a", "b");

        assertThat(stale.commit("WRITE").getVersion()).isEqualTo(3);
        assertThat(catalog.unpublished()).isZero();
        assertThat(disk.commitFile(1)).hasContent(catalog.accepted.get(1).getContent());
        assertThat(Logs.filesBelow(root.resolve("_delta_log/_staged_commits"))).hasSize(1);
        assertThat(Logs.paths(log.snapshot())).containsExactly("a", "b", "c");
    }

    @Test
    void anInlineCommitNeedsARatifiedVersion() {
        assertThatThrownBy(() -> RatifiedCommits.of(1, List.of()).withInlineCommits(Map.of(2L, "{}")))
                .hasMessageContaining("version 2, which it has not ratified");
    }

    @Test
    void aBacklogClearsItself() {
        List.of("a", "b", "c").forEach(path -> catalog.commitWithoutPublishing(root, path));
        assertThat(catalog.unpublished()).isEqualTo(3);

        assertThat(log.snapshot()
                        .newTransaction()
                        .add(file("d", 1))
                        .commit("WRITE")
                        .getAttempts())
                .isOne();
        assertThat(catalog.unpublished()).isZero();
    }

    @Test
    void eachKindOfMaintenanceHasItsOwnPermission() {
        catalog.allowed.add(MaintenanceKind.VACUUM);
        assertThat(log.planCleanup().getSkipReason().orElseThrow()).contains("catalog");
        catalog.allowed.add(MaintenanceKind.LOG_CLEANUP);
        assertThat(log.planCleanup().getSkipReason().orElse("")).doesNotContain("catalog");
    }
}
