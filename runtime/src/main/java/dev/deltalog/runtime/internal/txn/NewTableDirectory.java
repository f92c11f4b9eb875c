package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Keeps a new table out of a directory where a vacuum, its own or another table's, would delete someone's files. */
final class NewTableDirectory {
    private final PreparedCommit commit;
    private final TableContext table;
    private final Lazy<FingerprintTable> named = new Lazy<>(this::namedFiles);

    private NewTableDirectory(PreparedCommit commit) {
        this.commit = commit;
        this.table = commit.transaction().snapshot().table();
    }

    static void check(PreparedCommit commit) {
        new NewTableDirectory(commit).check();
    }

    private void check() {
        // A catalog chooses the location itself, and its credentials reach nothing above it.
        if (!ProtocolSupport.isCatalogManaged(commit.protocol())) {
            new EnclosingTables(table).above(table.root()).ifPresent(other -> {
                throw refusal("it lies inside the table " + other
                        + ". Rows that were deleted there would come back, and a vacuum of"
                        + " either table would delete the other's files. Choose a directory outside it");
            });
        }
        if (!(commit.transaction().purpose() instanceof Purpose.Conversion)
                && table.storage().exists(table.root())) {
            new FileTree(table.storage(), table.workers(), table.root())
                    .walk(NewTableDirectory::isVisible, this::checkNamed);
        }
    }

    private static boolean isVisible(TreeEntry entry) {
        return !EnclosingTables.isHidden(entry.name(), entry.kind() == TreeEntry.Kind.DIRECTORY);
    }

    /** Only a plain file has a size. An empty one, such as a folder marker, holds nothing to lose. */
    private void checkNamed(TreeEntry entry) {
        if (entry.size() == 0 || !isVisible(entry)) {
            return;
        }
        Predicate<String> accepted = commit.transaction().acceptedInDirectory();
        if (accepted != null && !accepted.test(entry.path())) {
            throw refusal("the directory holds '" + entry.path()
                    + "', which no deep clone of this source put there. Choose an empty directory");
        }
        if (accepted == null && !named.get().contains(fingerprint(TreeEntry.locate(table.root(), entry.path())))) {
            throw refusal(
                    "the directory holds '" + entry.path()
                            + "', which the first commit does not add, so a vacuum would delete it."
                            + " To make a table of the files there, use deltalog convert or Convert.plan. Otherwise move them, or choose an empty directory");
        }
    }

    private FingerprintTable namedFiles() {
        FingerprintTable files = new FingerprintTable();
        commit.actions().stream().forEach(action -> {
            if (action instanceof FileAction file) {
                files.add(fingerprint(table.locate(file.getPath())));
                FileKey.vectorOf(file)
                        .flatMap(vector -> Descriptors.location(table.root(), vector))
                        .ifPresent(vector -> files.add(fingerprint(table.qualify(vector))));
            }
        });
        return files;
    }

    private Fingerprint fingerprint(Path file) {
        return Fingerprint.of(LogPaths.encode(table.root(), file));
    }

    /** A table that is there already is the more basic fault. */
    private InvalidCommitException refusal(String reason) {
        commit.transaction().snapshot().verify(LogListing.from(table, 0));
        return new InvalidCommitException("Cannot create a table at " + table.root() + ": " + reason);
    }
}
