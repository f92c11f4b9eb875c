package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.CommitChecksums;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.history.CommitLog;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a commit touched, and whether the commits after it let it be undone. */
final class RevertedCommit {
    private final ReadSnapshot current;
    private final TableState after;
    private final FingerprintTable paths = new FingerprintTable();
    private final Set<String> domains = new TreeSet<>();
    private TableDefinition definition;
    private boolean changesData;
    private @Nullable String laterWriter;
    private @Nullable String laterRewriter;
    private long lastRemoval = -1;
    private long lastWholeAdd = -1;

    /** Reads the commit of {@code after} and all later ones. It fails at the first that stands in the way. */
    RevertedCommit(TableState after, ReadSnapshot current, JobRun run) {
        this.current = current;
        this.after = after;
        this.definition = new TableDefinition(after.protocol(), after.metadata());
        // A checkpoint hides a commit that lost lines from both snapshots, and the revert would then undo only a part
        // of it.
        CommitChecksums checksums = new CommitChecksums(current.table());
        LogListing listing = LogListing.between(current.table(), after.version() - 1, current.version());
        LongConsumer progress = run.step("reading commits", Optional.of(current.version() - after.version() + 1));
        try (Stream<Commit> commits =
                CommitLog.changes(current.table(), after.version(), Optional.of(current.version()))) {
            commits.forEach(commit -> {
                try (Stream<SingleAction> lines = commit.lines()) {
                    lines.forEach(commit.getVersion() == after.version() ? this::note : line -> check(line, commit));
                }
                checksums.check(
                        listing,
                        commit.getVersion(),
                        () -> commit.lines().flatMap(line -> fileOf(line).stream()),
                        definition);
                progress.accept(1);
            });
        }
    }

    boolean touches(FileAction file) {
        return paths.contains(current.pathPrint(file));
    }

    boolean touchesFiles() {
        return !paths.isEmpty();
    }

    boolean changesData() {
        return changesData;
    }

    Set<String> domains() {
        return domains;
    }

    /** The first later commit that added a file, as a message names it. */
    Optional<String> laterWriter() {
        return Optional.ofNullable(laterWriter);
    }

    /** The first later commit that may have copied rows to other files. */
    Optional<String> laterRewriter() {
        return Optional.ofNullable(laterRewriter);
    }

    InvalidCommitException refusal(String reason) {
        return refusal(current.table(), after.version(), reason);
    }

    static InvalidCommitException refusal(TableContext table, long version, String reason) {
        return new InvalidCommitException("Cannot revert version " + version + " of " + table.root() + ": " + reason);
    }

    /** Any insert may move an identity column's high-water mark, which never goes back. */
    static Metadata withoutMarks(Protocol protocol, Metadata metadata) {
        return new TableDefinition(protocol, metadata)
                .withFields(column -> column.has(FieldKeys.IDENTITY_STEP)
                        ? column.field().withMetadata(FieldKeys.IDENTITY_HIGH_WATER_MARK, JsonValue.of(0))
                        : column.field());
    }

    private void note(SingleAction line) {
        fileOf(line).ifPresent(file -> {
            paths.add(current.pathPrint(file));
            changesData |= file.isDataChange();
        });
        line.getDomainMetadata()
                .map(DomainMetadata::getDomain)
                .filter(domain -> !domain.startsWith("delta."))
                .ifPresent(domains::add);
    }

    private void check(SingleAction line, Commit later) {
        fileOf(line).filter(this::touches).ifPresent(file -> {
            throw blockedBy(later, "also touched '" + file.getPath() + "'");
        });
        if (line.getMetaData().filter(this::redefines).isPresent()
                || line.getProtocol()
                        .filter(protocol -> !Normalized.isSameState(protocol, after.protocol()))
                        .isPresent()) {
            throw blockedBy(later, "changed the table's definition");
        }
        line.getMetaData().ifPresent(metadata -> definition = new TableDefinition(after.protocol(), metadata));
        line.getDomainMetadata().ifPresent(domain -> {
            String name = domain.getDomain();
            if (domains.contains(name)
                    || (name.equals(ClusteringDomain.NAME)
                            && !domain.equals(after.domains().get(name)))) {
                throw blockedBy(later, "changed the domain '" + name + "'");
            }
        });
        if (laterWriter == null && line.getAdd().isPresent()) {
            laterWriter = name(later);
        }
        if (touchesFiles()
                && line.getCommitInfo().flatMap(CommitInfo::getOperation).equals(Optional.of("RESTORE"))) {
            // It may have brought the same rows back already, in the files that held them earlier.
            throw blockedBy(later, "chose all of the table's files anew");
        }
        if (line.getRemove().isPresent()) {
            lastRemoval = later.getVersion();
        }
        if (line.getAdd().filter(add -> add.getDeletionVector().isEmpty()).isPresent()) {
            lastWholeAdd = later.getVersion();
        }
        if (laterRewriter == null && lastRemoval == later.getVersion() && lastWholeAdd == lastRemoval) {
            laterRewriter = name(later);
        }
    }

    /** The retention does not count, since it must be raised to revert an old commit. */
    private boolean redefines(Metadata later) {
        return !withoutMarks(after.protocol(), TableProperty.DELETED_FILE_RETENTION.copy(after.metadata(), later))
                .equals(withoutMarks(after.protocol(), after.metadata()));
    }

    private InvalidCommitException blockedBy(Commit later, String deed) {
        return refusal(
                name(later) + " " + deed + ". To undo the later commits too, restore version " + (after.version() - 1));
    }

    private static String name(Commit commit) {
        return "version " + commit.getVersion()
                + commit.getCommitInfo()
                        .flatMap(CommitInfo::getOperation)
                        .map(operation -> " (" + operation + ")")
                        .orElse("");
    }

    private static Optional<FileAction> fileOf(SingleAction line) {
        return line.getAdd().map(FileAction.class::cast).or(line::getRemove);
    }
}
