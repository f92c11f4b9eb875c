package dev.deltalog.suites.read;

import static dev.deltalog.runtime.DeltaTableUtils.extractIfPathContainsTimeTravel;
import static dev.deltalog.runtime.DeltaTableUtils.findDeltaTableRoot;
import static dev.deltalog.suites.support.Logs.CONFIGURATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.CatalogTable;
import dev.deltalog.runtime.DeltaTableUtils;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TimeTravelPath;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaTableUtilsTest {
    @TempDir
    java.nio.file.Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"t", "t/p=1/f.parquet", "t/missing", "t/_delta_log", "t/_delta_log/0.json", "t/_samples/x"})
    void findsTheRootFromInside(String inside) throws IOException {
        Files.createDirectories(folder.resolve("t/_delta_log"));
        Path path = new Path(folder + "/" + inside);
        assertThat(findDeltaTableRoot(CONFIGURATION, path)).contains(new Path(folder + "/t"));
        assertThat(DeltaTableUtils.isDeltaTable(CONFIGURATION, path)).isTrue();
    }

    @Test
    void findsNoRootElsewhere() throws IOException {
        Files.createDirectories(folder.resolve("t/_delta_log"));
        assertThat(findDeltaTableRoot(CONFIGURATION, new Path(folder + "/elsewhere")))
                .isEmpty();
        assertThat(DeltaTableUtils.isDeltaTable(CONFIGURATION, new Path("/"))).isFalse();
    }

    @Test
    void aFailureCountsOnlyAtTheStartAndOnlyWithoutARootAbove() throws IOException {
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(folder);
        watch.unreadable = "denied"::equals;
        Path denied = new Path(watch.root, "denied");
        assertThatThrownBy(() -> findDeltaTableRoot(watch.configuration, denied))
                .isInstanceOf(StorageException.class);

        Files.createDirectories(folder.resolve("_delta_log"));
        assertThat(findDeltaTableRoot(watch.configuration, denied)).contains(watch.root);
        assertThat(findDeltaTableRoot(watch.configuration, new Path(denied, "below")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/t@v12, /t at version 12",
        "/t@V012, /t at version 12",
        "/a@v1/t@v2, /a@v1/t at version 2",
        "/t@20240102030405006, /t at timestamp 2024-01-02T03:04:05.006Z",
        "/t@v-1, /t@v-1",
        "/t@2024, /t@2024",
        "/t@v1/, /t@v1/",
        "/t@v, /t@v",
        "/t@v١٢, /t@v١٢",
        "v12, v12"
    })
    void splitsOffATimeTravelSuffix(String path, String expected) {
        assertThat(extractIfPathContainsTimeTravel(CONFIGURATION, path)).hasToString(expected);
    }

    @Test
    void readsATimestampInTheGivenZone() {
        assertThat(extractIfPathContainsTimeTravel(CONFIGURATION, "/t@20240102030405006", ZoneId.of("Asia/Tokyo"))
                        .getTimeTravel())
                .contains(DeltaTimeTravelSpec.ofTimestamp(Instant.parse("2024-01-01T18:04:05.006Z")));
    }

    @Test
    void leavesAPathThatExists() throws IOException {
        String path = Files.createDirectory(folder.resolve("t@v12")).toString();
        assertThat(extractIfPathContainsTimeTravel(CONFIGURATION, path))
                .returns(path, TimeTravelPath::getPath)
                .returns(Optional.empty(), TimeTravelPath::getTimeTravel);
    }

    @ParameterizedTest
    @CsvSource({"/t@20240230000000000, FEBRUARY 30", "/t@v99999999999999999999, too large"})
    void refusesAnImpossibleSuffix(String path, String cause) {
        assertThatThrownBy(() -> extractIfPathContainsTimeTravel(CONFIGURATION, path))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll(path, cause);
    }

    @Test
    void refreshesOnlyTheSchemaAndPartitioningOfACatalogEntry() {
        new LogBuilder(folder).create().commit(LogBuilder.METADATA.withPartitionColumns("zone"));
        CatalogTable stale = CatalogTable.of("sales.orders", new Path(folder.toString()))
                .withPartitionColumnNames(List.of("old"))
                .withProperties(StringMap.of("owner", "sales"));
        assertThat(DeltaTableUtils.combineWithCatalogMetadata(CONFIGURATION, stale))
                .isEqualTo(stale.withSchema(LogBuilder.METADATA.schema()).withPartitionColumnNames(List.of("zone")));
    }
}
