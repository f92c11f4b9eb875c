package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one table feature adds to a commit, in the order of the calls. Like rules, hooks run on every table, in the order of
 * the registry, so each looks for itself whether its feature is in use.
 */
public interface FeatureHooks {
    /**
     * Completes metadata that a caller gives.
     *
     * @param previous the transaction's metadata so far, null at the start of a new table
     * @param committed the metadata of the snapshot, null for a new table
     */
    default Metadata completeMetadata(Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed) {
        return proposed;
    }

    /** Completes the metadata of a version that is restored or cloned, whose columns must stay as they were logged. */
    default Metadata inheritMetadata(Metadata logged, @Nullable Metadata committed) {
        return logged;
    }

    /** Completes the file actions, once, before the rules judge them. */
    default void completeFiles(DraftCommit commit) {}

    default CommitInfo describe(DraftCommit commit, CommitInfo info) {
        return info;
    }

    /** Adds what depends on the commit's version. It runs for the first attempt and for each retry, on a fresh copy of the actions. */
    default void stamp(Attempt attempt) {}

    /** Whether the rules must run again before a retry, after a concurrent commit has set this domain. */
    default boolean rechecksAfter(String domain) {
        return false;
    }

    /** A commit before it has a version. */
    interface DraftCommit extends ProposedCommit {
        boolean isLive(AddFile add);

        /** The same for all spellings of one file's path. */
        String pathKey(FileAction file);

        Stream<RemoveFile> tombstones();

        /** Adds again the matching live files that the commit does not name. Any concurrent change of files then conflicts. */
        void addAgain(Predicate<AddFile> which);
    }

    /** A commit at one version, after the concurrent commits that it has got past. */
    interface Attempt {
        long version();

        /** Empty for a new table. */
        Optional<TableDefinition> before();

        TableDefinition after();

        FileActionList<AddFile> adds();

        CommitInfo info();

        /** The previous version's in-commit timestamp, or the time of its file if the table has none. */
        long previousTime();

        /** The domain as the previous version has it. */
        Optional<DomainMetadata> domain(String name);

        /** The domain in the version that the commit restores. */
        Optional<DomainMetadata> restoredDomain(String name);

        /** Adds an action, or replaces the {@code commitInfo} or the metadata. */
        void put(Action action);
    }
}
