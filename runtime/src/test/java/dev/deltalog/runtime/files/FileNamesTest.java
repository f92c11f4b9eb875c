package dev.deltalog.runtime.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deltalog.runtime.files.LogFile.Encoding;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
    private static final Path LOG = FileNames.logDirPath(new Path("s3a://b/t"));
    private static final String IN_LOG = "s3a://b/t/_delta_log/";
    private static final String V7 = "00000000000000000007";

    @Test
    void spellsEveryKind() {
        assertThat(FileNames.deltaFile(LOG, 7)).hasToString(IN_LOG + V7 + ".json");
        assertThat(FileNames.commitDirPath(LOG)).hasToString(IN_LOG + "_staged_commits");
        assertThat(FileNames.unbackfilledDeltaFile(LOG, 7, "u"))
                .hasToString(IN_LOG + "_staged_commits/" + V7 + ".u.json");
        assertThat(FileNames.compactedDeltaFile(LOG, 7, 12))
                .hasToString(IN_LOG + V7 + ".00000000000000000012.compacted.json");
        assertThat(FileNames.checksumFile(LOG, 7)).hasToString(IN_LOG + V7 + ".crc");
        assertThat(FileNames.checkpointFileSingular(LOG, 7)).hasToString(IN_LOG + V7 + ".checkpoint.parquet");
        assertThat(FileNames.checkpointFileWithParts(LOG, 7, 2))
                .map(Path::getName)
                .containsExactly(
                        V7 + ".checkpoint.0000000001.0000000002.parquet",
                        V7 + ".checkpoint.0000000002.0000000002.parquet");
        assertThat(FileNames.v2CheckpointFile(LOG, 7, "u", Encoding.JSON))
                .hasToString(IN_LOG + V7 + ".checkpoint.u.json");
        assertThat(FileNames.v2CheckpointFile(LOG, 7, "u", Encoding.PARQUET))
                .hasToString(IN_LOG + V7 + ".checkpoint.u.parquet");
        assertThat(FileNames.sidecarFile(LOG, 7, 1, 2, "u"))
                .hasToString(IN_LOG + "_sidecars/" + V7 + ".checkpoint.0000000001.0000000002.u.parquet");
        assertThat(FileNames.lastCheckpointFile(LOG)).hasToString(IN_LOG + "_last_checkpoint");
        assertThat(FileNames.listingPrefix(7)).isEqualTo(V7 + ".");
    }

    @Test
    void drawsAFreshUuidWhenNoneIsGiven() {
        Path first = FileNames.unbackfilledDeltaFile(LOG, 7);
        String uuid = ((LogFile.StagedCommit) FileNames.parse(first)).getUuid();
        assertThat(UUID.fromString(uuid).version()).isEqualTo(4);
        assertThat(FileNames.unbackfilledDeltaFile(LOG, 7)).isNotEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource({
        "anywhere/7.json, 7, , ",
        "7.json, 7, , ",
        "/7.json, 7, , ",
        "_staged_commits/7.x.json, , 7, x",
        "_staged_commits/7.json, , , ",
        "_delta_log/7.x.json, , , ",
        "_delta_log/7.8.compacted.json, , , "
    })
    void commitRecognisersInspectTheParent(String text, Long backfilled, Long unbackfilled, String uuid) {
        Path path = new Path(text);
        FileStatus status = new FileStatus(1, false, 1, 1, 1, path);
        Long any = backfilled != null ? backfilled : unbackfilled;

        assertMatch(FileNames.matchBackfilledDeltaFile(path), path, backfilled, null);
        assertMatch(FileNames.matchBackfilledDeltaFile(status), status, backfilled, null);
        assertMatch(FileNames.matchUnbackfilledDeltaFile(path), path, unbackfilled, uuid);
        assertMatch(FileNames.matchUnbackfilledDeltaFile(status), status, unbackfilled, uuid);
        assertMatch(FileNames.matchDeltaFile(path), path, any, uuid);
        assertMatch(FileNames.matchDeltaFile(status), status, any, uuid);
        assertThat(FileNames.isBackfilledDeltaFile(status)).isEqualTo(backfilled != null);
        assertThat(FileNames.isUnbackfilledDeltaFile(status)).isEqualTo(unbackfilled != null);
        assertThat(FileNames.isDeltaFile(status)).isEqualTo(any != null);
    }

    private static <T> void assertMatch(Optional<DeltaFileMatch<T>> match, T input, Long version, String uuid) {
        assertThat(match.map(DeltaFileMatch::getVersion)).isEqualTo(Optional.ofNullable(version));
        match.ifPresent(found -> {
            assertThat(found.getFile()).isSameAs(input);
            assertThat(found.getUuid()).isEqualTo(Optional.ofNullable(uuid));
        });
    }

    @Test
    void aCompactionsVersionIsItsEnd() {
        LogFile.Compaction compaction = (LogFile.Compaction) FileNames.parseName("3.9.compacted.json");
        assertThat(compaction.getStartVersion()).isEqualTo(3);
        assertThat(compaction.getVersion()).isEqualTo(9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ".json",
                "7",
                "7.",
                "7.json.tmp",
                ".7.json.crc",
                "x7.json",
                "-7.json",
                "+7.json",
                "7.JSON",
                "٧.json",
                "9223372036854775808.json",
                "7.7.compacted.json",
                "8.7.compacted.json",
                "7x8xcompactedxjson",
                "7.checkpoint.json",
                "7.checkpoint..json",
                "7.checkpoint.0.1.parquet",
                "7.checkpoint.3.2.parquet",
                "7.checkpoint.1.2147483648.parquet",
                "7.checkpoint.1.2.json",
                "7.checkpoint.1.2.u.parquet",
                "7.checkpoint.",
                "_last_checkpoint.tmp"
            })
    void declinesNearMisses(String name) {
        assertThat(FileNames.parseName(name))
                .isInstanceOf(LogFile.Unknown.class)
                .hasToString(name);
    }

    @Test
    void refusesValuesThatNoNameCanHold() {
        assertThatIllegalArgumentException().isThrownBy(() -> FileNames.deltaFile(LOG, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> FileNames.compactedDeltaFile(LOG, 7, 7));
        assertThatIllegalArgumentException().isThrownBy(() -> FileNames.checkpointFileWithParts(LOG, 7, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> FileNames.unbackfilledDeltaFile(LOG, 7, "a.b"));
        assertThatIllegalArgumentException().isThrownBy(() -> FileNames.sidecarFile(LOG, 7, 1, 1, "a/b"));
    }
}
