package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.suites.support.MemoryCatalog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CloneTest {
    @TempDir
    Path folder;

    private TableFixture source(String... properties) {
        return TableFixture.create(folder.resolve("50% off"), properties);
    }

    private TableFixture target() {
        return new TableFixture(folder.resolve("clone"));
    }

    @Test
    void aClonePointsAtTheSourcesFiles() throws IOException {
        TableFixture source = source();
        source.writeRaw(1, file("p=1/a b%253A", 1), file("/elsewhere/c", 1), file("s3a://bucket/d", 1));
        TableFixture target = target();

        Clone plan = Clone.plan(source.log.snapshot(), target.log);
        assertThat(target.root).doesNotExist();
        assertThat(plan.getFiles().getSizeInBytes()).isEqualTo(300);
        // Nothing here can look for a table around the file on S3.
        assertThatThrownBy(Clone.plan(source.log.snapshot(), target.log)::apply)
                .hasMessageContainingAll("s3a://bucket", "--no-marker");
        Snapshot clone = plan.applyWithoutMarker().snapshot();
        assertThat(target.paths())
                .containsExactlyInAnyOrder(
                        "file:" + folder + "/50%25%20off/p=1/a%20b%253A", "file:/elsewhere/c", "s3a://bucket/d");
        Metadata original = source.log.snapshot().getMetadata();
        assertThat(clone.getMetadata())
                .isNotEqualTo(original)
                .isEqualTo(original.withId(plan.getMetadata().getId()));
        assertThat(ActionJson.write(target.info(0)))
                .contains("\"CLONE\"", "\"sourceVersion\":\"1\"", "\"sourceNumOfFiles\":\"3\"");
        assertThat(LogVerification.of(target.log).getProblems()).isEmpty();
    }

    /** The local disk, behind a URI with a password. */
    public static final class Guarded extends org.apache.hadoop.fs.RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("guarded://me:sesame@host");
        }
    }

    @Test
    void aPasswordInALocationIsNotRecorded() {
        Configuration settings = new Configuration(false);
        settings.set("fs.guarded.impl", Guarded.class.getName());
        Snapshot source = DeltaLog.forTable(
                        settings, "guarded://me:sesame@host" + TableFixture.create(folder.resolve("t")).root)
                .snapshot();

        assertThatThrownBy(() -> Clone.plan(source, target().log))
                .hasMessageContaining("holds a password")
                .hasMessageNotContaining("sesame");
        assertThatThrownBy(() -> Clone.planDeep(source, target().log)).hasMessageContaining("holds a password");
    }

    @Test
    void vectorsAreSharedAndWhatDescribesTheSourcesLogIsNot() {
        TableFixture source = source("delta.enableDeletionVectors", "true", "delta.enableRowTracking", "true");
        source.append("gone", 1);
        source.append("a", 1);
        RowRemoval removal = source.live("a")
                .removeRows(source.log.snapshot().deletionVectors().write(RowIndexes.of(3)), true);
        source.begin()
                .add(removal.getAdd())
                .remove(removal.getRemove())
                .remove(source.live("gone").remove())
                .setProperty("delta.enableInCommitTimestamps", "true")
                .setDomainMetadata("mine", "{}")
                .upgradeProtocol()
                .commit("DELETE");

        Snapshot clone = Clone.plan(source.log.snapshot(), target().log).apply().snapshot();

        AddFile shared = TableFixture.files(clone).get(0);
        assertThat(shared.getDeletionVector().orElseThrow().getStorageType()).isEqualTo("p");
        assertThat(clone.deletionVectors().deletedRows(shared)).isEqualTo(RowIndexes.of(3));
        assertThat(List.of(shared.getBaseRowId(), shared.getDefaultRowCommitVersion()))
                .containsOnly(Optional.of(0L));
        assertThat(clone.getDomainMetadata()).containsOnlyKeys("delta.rowTracking");
        String column = "delta.rowTracking.materializedRowIdColumnName";
        assertThat(clone.getMetadata().getConfiguration())
                .containsKeys("delta.enableInCommitTimestamps", column)
                .doesNotContainKey("delta.inCommitTimestampEnablementVersion")
                .doesNotContainValue(
                        source.log.snapshot().getMetadata().getConfiguration().get(column));
    }

    @Test
    void anExistingTargetMustBeEmptyAndKeepsItsIdentity() {
        TableFixture source = source();
        source.append("a", 1);
        TableFixture target = target();
        target.log
                .createTable(TableFixture.metadata("delta.enableDeletionVectors", "true")
                        .withName("mine"))
                .commit("CREATE TABLE");
        Snapshot before = target.log.snapshot();

        Snapshot clone = Clone.plan(source.log.snapshot(), target.log).apply().snapshot();

        assertThat(clone.getMetadata().getId()).isEqualTo(before.getMetadata().getId());
        assertThat(clone.getMetadata().getName()).contains("mine");
        assertThat(clone.getProtocol()).isEqualTo(before.getProtocol());
        assertThatThrownBy(() -> Clone.plan(source.log.snapshot(), target.log))
                .hasMessageEndingWith("a table with files is there already");
    }

    @Test
    void propertiesRaiseTheProtocolButMustFitTheFiles() {
        TableFixture source = source();
        source.append("a", 1);
        Function<Map<String, String>, Clone> plan =
                properties -> Clone.plan(source.log.snapshot(), target().log, properties);

        assertThatThrownBy(() -> plan.apply(Map.of("delta.columnMapping.mode", "name")))
                .hasMessageEndingWith("none in the source, and name in the target");
        assertThatThrownBy(() -> plan.apply(Map.of("delta.constraints.low", "id < 5")))
                .hasMessageEndingWith("[row-duties-old-rows]");
        assertThatThrownBy(() -> plan.apply(Map.of("delta.appendOnly", "yes")))
                .hasMessageEndingWith("[property-value]");
        Snapshot clone =
                plan.apply(Map.of("delta.enableRowTracking", "TRUE")).apply().snapshot();
        assertThat(TableFixture.files(clone).get(0).getBaseRowId()).contains(0L);
    }

    @Test
    void aTableThatAppearsMeanwhileIsLeftAlone() {
        Clone plan = Clone.plan(source().log.snapshot(), target().log);
        TableFixture.create(target().root);

        assertThatThrownBy(plan::apply).isInstanceOf(ProtocolChangedException.class);
    }

    @Test
    void aCatalogMustAllowItAndDoesNotManageTheClone() {
        MemoryCatalog catalog = new MemoryCatalog();
        DeltaLog log = DeltaLog.forTable(
                new Configuration(false),
                folder.resolve("managed").toString(),
                DeltaLogOptions.defaults().withCatalog(catalog));
        log.createTable(TableFixture.metadata("io.unitycatalog.tableId", "7"))
                .addFeature("catalogManaged")
                .commit("CREATE TABLE");
        log.snapshot().newTransaction().add(file("a", 1)).commit("WRITE");

        assertThatThrownBy(() -> Clone.plan(log.snapshot(), target().log)).hasMessageContaining("does not allow CLONE");
        catalog.allowed.add(MaintenanceKind.CLONE);
        Clone.plan(log.snapshot(), target().log).apply();
        assertThat(target().append("b", 1)).isEqualTo(1);
        assertThat(target().log.snapshot().getMetadata().getConfiguration())
                .doesNotContainKey("io.unitycatalog.tableId");
    }
}
