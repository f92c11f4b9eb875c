package dev.deltalog.runtime.internal.txn;

import static java.util.stream.Stream.concat;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.StateKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actions of one commit, ours or a concurrent writer's, sorted by kind. */
public final class CommitActions {
    /** Shared with each copy. */
    final SpillFile spill;

    public final FileActionList<AddFile> adds;
    public final FileActionList<RemoveFile> removes;
    final FileActionList<AddCDCFile> changeFiles;
    public final List<SetTransaction> transactions = new ArrayList<>();
    public final List<DomainMetadata> domains = new ArrayList<>();
    final List<Action> others = new ArrayList<>();
    public CommitInfo info = CommitInfo.builder().build();

    @Nullable
    public Protocol protocol;

    @Nullable
    public Metadata metadata;

    public CommitActions(MemoryBudget budget) {
        this(SpillFile.forActions(budget));
    }

    private CommitActions(SpillFile spill) {
        this.spill = spill;
        this.adds = new FileActionList<>(AddFile.class, spill);
        this.removes = new FileActionList<>(RemoveFile.class, spill);
        this.changeFiles = new FileActionList<>(AddCDCFile.class, spill);
    }

    public void accept(Action action) {
        if (action instanceof AddFile add) {
            adds.add(add);
        } else if (action instanceof RemoveFile remove) {
            removes.add(remove);
        } else if (action instanceof AddCDCFile changeFile) {
            changeFiles.add(changeFile);
        } else if (action instanceof SetTransaction transaction) {
            transactions.add(transaction);
        } else if (action instanceof DomainMetadata domain) {
            domains.add(domain);
        } else if (action instanceof CommitInfo commitInfo) {
            info = commitInfo;
        } else if (action instanceof Protocol newProtocol) {
            protocol = newProtocol;
        } else if (action instanceof Metadata newMetadata) {
            metadata = newMetadata;
        } else {
            others.add(action);
        }
    }

    /** In the order of a commit file, whose {@code commitInfo} must come first. */
    public Stream<Action> stream() {
        return inOrder(concat(removes.stream(), concat(adds.stream(), changeFiles.stream())));
    }

    public Stream<Action> withoutFiles() {
        return inOrder(Stream.empty());
    }

    /** The iterator of a {@code flatMap} would hold all of the files at once, and that of a {@code concat} does not. */
    private Stream<Action> inOrder(Stream<Action> files) {
        Stream<Action> first = Stream.<Stream<? extends Action>>of(
                        Stream.of(info),
                        Stream.ofNullable(protocol),
                        Stream.ofNullable(metadata),
                        transactions.stream(),
                        domains.stream())
                .flatMap(kind -> kind);
        return concat(concat(first, files), others.stream());
    }

    public long countFiles() {
        return adds.size() + removes.size() + changeFiles.size();
    }

    /** What the commit sets, apart from files, the protocol and the metadata. */
    public List<StateKey> stateKeys() {
        return Stream.of(transactions, domains, others)
                .flatMap(List::stream)
                .flatMap(action -> StateKey.of(action).stream())
                .toList();
    }

    public CommitActions copy() {
        CommitActions copy = new CommitActions(spill);
        withoutFiles().forEachOrdered(copy::accept);
        copy.adds.addAll(adds);
        copy.removes.addAll(removes);
        copy.changeFiles.addAll(changeFiles);
        return copy;
    }

    boolean changesData() {
        return adds.changesData() || removes.changesData();
    }

    boolean hasOnlyFileActions() {
        return protocol == null && metadata == null && transactions.isEmpty() && domains.isEmpty() && others.isEmpty();
    }

    public Optional<DomainMetadata> domain(String name) {
        return domains.stream()
                .filter(domain -> domain.getDomain().equals(name))
                .findFirst();
    }
}
