package dev.deltalog.runtime.files;

import static dev.deltalog.runtime.internal.paths.NameParts.partDigits;
import static dev.deltalog.runtime.internal.paths.NameParts.require;
import static dev.deltalog.runtime.internal.paths.NameParts.requireUuid;
import static dev.deltalog.runtime.internal.paths.NameParts.versionDigits;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.runtime.internal.paths.NameForm;
import dev.deltalog.runtime.internal.paths.NameParser;
import dev.deltalog.runtime.internal.paths.NameParts;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a file in the log directory, with the version and other values that its name holds. {@link
 * FileNames#parse(Path)} makes one from any path. Two are equal when
 * they mean the same, so {@code 7.json} equals its zero-padded spelling. A constructor throws
 * {@link IllegalArgumentException} for values that cannot appear in a name.
 */
@WireForm(NameForm.class)
public abstract sealed class LogFile implements Serializable {
    private static final long serialVersionUID = 1L;

    private LogFile() {}

    /** Reads a path within the log's directory, as JSON holds it. Spring converts a request's parameter with this. */
    public static LogFile valueOf(String path) {
        return new NameForm().read(JsonValue.of(path));
    }

    /** The file name as a writer spells it, without a directory. */
    public abstract String name();

    /** Where the file belongs, given the {@code _delta_log} directory. */
    public Path path(Path logPath) {
        return NameParts.child(logPath, name());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof LogFile file
                && file.getClass() == getClass()
                && file.name().equals(name());
    }

    @Override
    public final int hashCode() {
        return name().hashCode();
    }

    @Override
    public final String toString() {
        return name();
    }

    /** A file whose name ties it to one table version. */
    public abstract static sealed class Versioned extends LogFile {
        private static final long serialVersionUID = 1L;
        private final long version;

        private Versioned(long version) {
            if (version < 0) {
                throw new IllegalArgumentException("A version cannot be negative: " + version);
            }
            this.version = version;
        }

        /** The version. For a compaction, the last one that it covers. */
        public final long getVersion() {
            return version;
        }
    }

    /** A published (backfilled) commit: {@code V.json}. */
    public static final class Commit extends Versioned {
        private static final long serialVersionUID = 1L;

        /** Names the commit of a version. */
        public Commit(long version) {
            super(version);
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + ".json";
        }
    }

    /** A staged commit: {@code _staged_commits/V.uuid.json}. Only the catalog knows whether it was ratified. */
    public static final class StagedCommit extends Versioned {
        private static final long serialVersionUID = 1L;
        private final String uuid;

        /** Names one staged commit of a version. */
        public StagedCommit(long version, String uuid) {
            super(version);
            this.uuid = requireUuid(uuid);
        }

        /** The UUID, which distinguishes staged commits of the same version. */
        public String getUuid() {
            return uuid;
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + "." + uuid + ".json";
        }

        @Override
        public Path path(Path logPath) {
            return super.path(FileNames.commitDirPath(logPath));
        }
    }

    /** The net effect of an inclusive range of commits: {@code V.V.compacted.json}. */
    public static final class Compaction extends Versioned {
        private static final long serialVersionUID = 1L;
        private final long startVersion;

        /** Names the compaction of at least two commits. */
        public Compaction(long startVersion, long endVersion) {
            super(endVersion);
            require(startVersion >= 0 && startVersion < endVersion, "0 <= start < end", startVersion, endVersion);
            this.startVersion = startVersion;
        }

        /** The first version covered. */
        public long getStartVersion() {
            return startVersion;
        }

        @Override
        public String name() {
            return versionDigits(startVersion) + "." + versionDigits(getVersion()) + ".compacted.json";
        }
    }

    /** A version checksum: {@code V.crc}. */
    public static final class Checksum extends Versioned {
        private static final long serialVersionUID = 1L;

        /** Names the checksum of a version. */
        public Checksum(long version) {
            super(version);
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + ".crc";
        }
    }

    /** A checkpoint, or one part of one, in any of the three forms. */
    public abstract static sealed class Checkpoint extends Versioned {
        private static final long serialVersionUID = 1L;

        private Checkpoint(long version) {
            super(version);
        }
    }

    /** A single-file checkpoint: {@code V.checkpoint.parquet}. Its content may follow either checkpoint format. */
    public static final class ClassicCheckpoint extends Checkpoint {
        private static final long serialVersionUID = 1L;

        /** Names the classic checkpoint of a version. */
        public ClassicCheckpoint(long version) {
            super(version);
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + ".checkpoint.parquet";
        }
    }

    /** One part of a multi-part checkpoint, which is valid only if all parts exist: {@code V.checkpoint.P.N.parquet}. */
    public static final class MultiPartCheckpoint extends Checkpoint {
        private static final long serialVersionUID = 1L;
        private final int part;
        private final int partCount;

        /** Names one part. Parts count from 1. */
        public MultiPartCheckpoint(long version, int part, int partCount) {
            super(version);
            require(part >= 1 && part <= partCount, "1 <= part <= parts", part, partCount);
            this.part = part;
            this.partCount = partCount;
        }

        /** This part's number, from 1. */
        public int getPart() {
            return part;
        }

        /** How many parts the checkpoint has. */
        public int getPartCount() {
            return partCount;
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + ".checkpoint." + partDigits(part) + "." + partDigits(partCount)
                    + ".parquet";
        }
    }

    /** The top-level file of a V2 checkpoint: {@code V.checkpoint.uuid.json} or {@code .parquet}. */
    public static final class V2Checkpoint extends Checkpoint {
        private static final long serialVersionUID = 1L;
        private final String uuid;
        private final Encoding encoding;

        /** Names one V2 checkpoint of a version. */
        public V2Checkpoint(long version, String uuid, Encoding encoding) {
            super(version);
            this.uuid = requireUuid(uuid);
            this.encoding = encoding;
        }

        /** The UUID, which distinguishes checkpoints of the same version. */
        public String getUuid() {
            return uuid;
        }

        /** How the file is encoded. Its sidecars are always Parquet. */
        public Encoding getEncoding() {
            return encoding;
        }

        @Override
        public String name() {
            return versionDigits(getVersion()) + ".checkpoint." + uuid
                    + (encoding == Encoding.JSON ? ".json" : ".parquet");
        }
    }

    /** The encodings of a V2 checkpoint's top-level file. */
    public enum Encoding {
        JSON,
        PARQUET
    }

    /** A Parquet file in {@code _sidecars}. It is part of the log only if a V2 checkpoint refers to it. */
    public static final class Sidecar extends LogFile {
        private static final long serialVersionUID = 1L;
        private final String name;

        /** Creates one with this name. */
        public Sidecar(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Path path(Path logPath) {
            return super.path(FileNames.sidecarDirPath(logPath));
        }
    }

    /** The {@code _last_checkpoint} file, which points to a recent checkpoint. */
    public static final class LastCheckpoint extends LogFile {
        private static final long serialVersionUID = 1L;

        /** Creates the one name of this kind. */
        public LastCheckpoint() {}

        @Override
        public String name() {
            return NameParser.LAST_CHECKPOINT;
        }
    }

    /** Any other file, such as a temporary file or one that another program left. */
    public static final class Unknown extends LogFile {
        private static final long serialVersionUID = 1L;
        private final String name;

        /** Creates one with this name. */
        public Unknown(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }
}
