package dev.deltalog.runtime.files;

import dev.deltalog.runtime.files.LogFile.Encoding;
import dev.deltalog.runtime.internal.paths.NameParser;
import dev.deltalog.runtime.internal.paths.NameParts;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Builds and recognises the paths of log files. {@code logPath} is always a table's {@code _delta_log} directory.
 * The methods that build a path throw {@link IllegalArgumentException} for values that cannot appear in a name, such as
 * a negative version. The methods that recognise a path never throw.
 *
 * <p>Versions are padded to 20 ASCII digits, and parts to 10. To be recognised, the whole name must match, but a number may have
 * any length and a UUID may be any text without a dot. A number beyond {@code long}, a compaction of fewer than two versions, and
 * a part out of range are unknown.
 */
public final class FileNames {

    private FileNames() {}

    /** The {@code _delta_log} directory of a table. */
    public static Path logDirPath(Path tableRoot) {
        return new Path(tableRoot, "_delta_log");
    }

    /** The directory of unbackfilled commits. */
    public static Path commitDirPath(Path logPath) {
        return new Path(logPath, NameParser.STAGED_COMMITS);
    }

    /** The directory of V2 checkpoints' sidecars. */
    public static Path sidecarDirPath(Path logPath) {
        return new Path(logPath, NameParser.SIDECARS);
    }

    /** The prefix shared by the names of a version's files. It sorts before all of them, so a listing can start there. */
    public static String listingPrefix(long version) {
        return new LogFile.Checksum(version).name().substring(0, 21);
    }

    /** A backfilled commit. On a catalog-managed table, the newest versions may not be there yet. */
    public static Path deltaFile(Path logPath, long version) {
        return new LogFile.Commit(version).path(logPath);
    }

    /** An unbackfilled commit with a random UUID. */
    public static Path unbackfilledDeltaFile(Path logPath, long version) {
        return unbackfilledDeltaFile(logPath, version, UUID.randomUUID().toString());
    }

    /** An unbackfilled commit. */
    public static Path unbackfilledDeltaFile(Path logPath, long version, String uuid) {
        return new LogFile.StagedCommit(version, uuid).path(logPath);
    }

    /** The compaction of an inclusive range of at least two versions. */
    public static Path compactedDeltaFile(Path logPath, long startVersion, long endVersion) {
        return new LogFile.Compaction(startVersion, endVersion).path(logPath);
    }

    /** A version checksum. */
    public static Path checksumFile(Path logPath, long version) {
        return new LogFile.Checksum(version).path(logPath);
    }

    /** A classic checkpoint. */
    public static Path checkpointFileSingular(Path logPath, long version) {
        return new LogFile.ClassicCheckpoint(version).path(logPath);
    }

    /** Every part of a multi-part checkpoint, in order. */
    public static List<Path> checkpointFileWithParts(Path logPath, long version, int partCount) {
        NameParts.require(partCount >= 1, "1 <= parts", 1, partCount);
        return IntStream.rangeClosed(1, partCount)
                .mapToObj(part -> new LogFile.MultiPartCheckpoint(version, part, partCount).path(logPath))
                .toList();
    }

    /** The top-level file of a V2 checkpoint, with a random UUID. */
    public static Path v2CheckpointFile(Path logPath, long version, Encoding encoding) {
        return v2CheckpointFile(logPath, version, UUID.randomUUID().toString(), encoding);
    }

    /** The top-level file of a V2 checkpoint. */
    public static Path v2CheckpointFile(Path logPath, long version, String uuid, Encoding encoding) {
        return new LogFile.V2Checkpoint(version, uuid, encoding).path(logPath);
    }

    /** A sidecar with a random UUID. Parts count from 1. */
    public static Path sidecarFile(Path logPath, long version, int part, int partCount) {
        return sidecarFile(logPath, version, part, partCount, UUID.randomUUID().toString());
    }

    /** A sidecar, named as Delta Spark names them. Parts count from 1. */
    public static Path sidecarFile(Path logPath, long version, int part, int partCount, String uuid) {
        String partName = new LogFile.MultiPartCheckpoint(version, part, partCount).name();
        String stem = partName.substring(0, partName.lastIndexOf('.') + 1);
        return new LogFile.Sidecar(stem + NameParts.requireUuid(uuid) + ".parquet").path(logPath);
    }

    /** The {@code _last_checkpoint} file, which points to a recent checkpoint. */
    public static Path lastCheckpointFile(Path logPath) {
        return new Path(logPath, NameParser.LAST_CHECKPOINT);
    }

    /** Tells which kind of log file a path names. A file that is not part of the log is a {@link LogFile.Unknown}. */
    public static LogFile parse(Path path) {
        String text = path.toUri().getPath();
        int slash = text.lastIndexOf('/');
        String parent = slash < 0 ? "" : text.substring(text.lastIndexOf('/', slash - 1) + 1, slash);
        return NameParser.parse(parent, text.substring(slash + 1));
    }

    /** Tells which kind of log file a listed file is, from its path. */
    public static LogFile parse(FileStatus status) {
        return parse(status.getPath());
    }

    /**
     * As {@link #parse(Path)}, for the name of a file directly inside {@code _delta_log}. It is faster, as it builds no
     * path.
     */
    public static LogFile parseName(String name) {
        return NameParser.parse("", name);
    }

    /** Whether the path names a commit, backfilled or not. */
    public static boolean isDeltaFile(Path path) {
        return matchDeltaFile(path).isPresent();
    }

    /** Whether the file is a commit, backfilled or not. */
    public static boolean isDeltaFile(FileStatus status) {
        return isDeltaFile(status.getPath());
    }

    /** Whether the path is {@code V.json}, anywhere but in {@code _staged_commits}. */
    public static boolean isBackfilledDeltaFile(Path path) {
        return parse(path) instanceof LogFile.Commit;
    }

    /** Whether the file is {@code V.json}, anywhere but in {@code _staged_commits}. */
    public static boolean isBackfilledDeltaFile(FileStatus status) {
        return isBackfilledDeltaFile(status.getPath());
    }

    /** Whether the path is {@code _staged_commits/V.uuid.json}. */
    public static boolean isUnbackfilledDeltaFile(Path path) {
        return parse(path) instanceof LogFile.StagedCommit;
    }

    /** Whether the file is {@code _staged_commits/V.uuid.json}. */
    public static boolean isUnbackfilledDeltaFile(FileStatus status) {
        return isUnbackfilledDeltaFile(status.getPath());
    }

    /** Whether the path names a compaction. */
    public static boolean isCompactedDeltaFile(Path path) {
        return parse(path) instanceof LogFile.Compaction;
    }

    /** Whether the file is a compaction. */
    public static boolean isCompactedDeltaFile(FileStatus status) {
        return isCompactedDeltaFile(status.getPath());
    }

    /** Whether the path names a version checksum. */
    public static boolean isChecksumFile(Path path) {
        return parse(path) instanceof LogFile.Checksum;
    }

    /** Whether the file is a version checksum. */
    public static boolean isChecksumFile(FileStatus status) {
        return isChecksumFile(status.getPath());
    }

    /** Whether the path names a checkpoint of any form, or a part of one. A sidecar is not a checkpoint. */
    public static boolean isCheckpointFile(Path path) {
        return parse(path) instanceof LogFile.Checkpoint;
    }

    /** Whether the file is a checkpoint of any form, or a part of one. A sidecar is not a checkpoint. */
    public static boolean isCheckpointFile(FileStatus status) {
        return isCheckpointFile(status.getPath());
    }

    /** Extracts the version of a commit, backfilled or not. */
    public static Optional<DeltaFileMatch<Path>> matchDeltaFile(Path path) {
        return match(path, path);
    }

    /** Extracts the version of a commit, backfilled or not. */
    public static Optional<DeltaFileMatch<FileStatus>> matchDeltaFile(FileStatus status) {
        return match(status, status.getPath());
    }

    /** Extracts the version of a backfilled commit. */
    public static Optional<DeltaFileMatch<Path>> matchBackfilledDeltaFile(Path path) {
        return matchDeltaFile(path).filter(match -> match.getUuid().isEmpty());
    }

    /** Extracts the version of a backfilled commit. */
    public static Optional<DeltaFileMatch<FileStatus>> matchBackfilledDeltaFile(FileStatus status) {
        return matchDeltaFile(status).filter(match -> match.getUuid().isEmpty());
    }

    /** Extracts the version and UUID of an unbackfilled commit. */
    public static Optional<DeltaFileMatch<Path>> matchUnbackfilledDeltaFile(Path path) {
        return matchDeltaFile(path).filter(match -> match.getUuid().isPresent());
    }

    /** Extracts the version and UUID of an unbackfilled commit. */
    public static Optional<DeltaFileMatch<FileStatus>> matchUnbackfilledDeltaFile(FileStatus status) {
        return matchDeltaFile(status).filter(match -> match.getUuid().isPresent());
    }

    private static <T> Optional<DeltaFileMatch<T>> match(T input, Path path) {
        LogFile file = parse(path);
        if (file instanceof LogFile.Commit commit) {
            return Optional.of(new DeltaFileMatch<>(input, commit.getVersion(), null));
        }
        if (file instanceof LogFile.StagedCommit staged) {
            return Optional.of(new DeltaFileMatch<>(input, staged.getVersion(), staged.getUuid()));
        }
        return Optional.empty();
    }
}
