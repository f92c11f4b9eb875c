package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One commit, read once to its end. The file actions of a large one lie in a temporary file until it is closed. */
final class CommitContent implements AutoCloseable {
    private record Sort(Class<?> kind, boolean dataChange) {}

    private final TableContext table;
    private final long version;
    private final SpillFile spill;
    private final FileActionList<FileAction> files;
    private final FileActionList<AddCDCFile> changeData;
    private final Set<Sort> sorts = new HashSet<>();
    private TableDefinition definition;
    private boolean hasMetadata;
    private Optional<CommitInfo> info = Optional.empty();

    CommitContent(TableContext table, LoggedCommit commit, TableDefinition before) {
        this.table = table;
        this.spill = SpillFile.forActions(table.budget());
        this.files = new FileActionList<>(FileAction.class, spill);
        this.changeData = new FileActionList<>(AddCDCFile.class, spill);
        this.version = commit.getVersion();
        this.definition = before;
        try (Stream<SingleAction> lines = commit.lines()) {
            lines.forEach(line -> take(line.unwrap()));
        } catch (RuntimeException e) {
            spill.close();
            throw e;
        }
    }

    private void take(Action action) {
        if (action instanceof AddCDCFile file) {
            changeData.add(file);
        } else if (action instanceof FileAction file) {
            files.add(file);
            sorts.add(new Sort(file.getClass(), file.isDataChange()));
        } else if (action instanceof Metadata metadata) {
            definition = new TableDefinition(definition.protocol(), metadata);
            hasMetadata = true;
        } else if (action instanceof Protocol protocol) {
            definition = new TableDefinition(protocol, definition.metadata());
        } else if (action instanceof CommitInfo logged && info.isEmpty()) {
            info = Optional.of(logged);
        }
    }

    long version() {
        return version;
    }

    /** What is in force after the commit. It is the same object as before, unless the commit has one of its own. */
    TableDefinition definition() {
        return definition;
    }

    boolean hasMetadata() {
        return hasMetadata;
    }

    FileKey keyOf(FileAction action) {
        return table.fileKeys().of(action);
    }

    Optional<CommitInfo> info() {
        return info;
    }

    /** The adds and removes, as they were logged. */
    Stream<FileAction> files() {
        return files.stream();
    }

    Batches<FileAction> fileBatches() {
        return files.batches();
    }

    FileActionList<AddCDCFile> changeData() {
        return changeData;
    }

    /** One element for each position of an offset. */
    Stream<Optional<FileChange>> changes() {
        return ChangeOrder.ofCommit(this, table, spill);
    }

    /** Whether it has only adds or only removes, all with the same {@code dataChange}. */
    boolean isUniform() {
        return sorts.size() <= 1;
    }

    boolean has(Class<? extends FileAction> kind, boolean dataChange) {
        return sorts.contains(new Sort(kind, dataChange));
    }

    @Override
    public void close() {
        spill.close();
    }
}
