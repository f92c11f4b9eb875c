package dev.deltalog.suites.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.runtime.Snapshot;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The specification's reconciliation, oldest first and all in memory. It shares no logic with the real one. */
public final class NaiveReplay {
    private final Map<List<String>, FileAction> files = new LinkedHashMap<>();
    private final Map<String, SetTransaction> transactions = new HashMap<>();
    private final Map<String, DomainMetadata> domains = new HashMap<>();
    private Protocol protocol;
    private Metadata metadata;

    /** The state after all these commits. */
    public static NaiveReplay of(List<List<Action>> commits) {
        NaiveReplay replay = new NaiveReplay();
        commits.forEach(commit -> commit.forEach(replay::apply));
        return replay;
    }

    public void apply(Action action) {
        if (action instanceof AddFile add) {
            files.put(key(add.getPath(), add.getDeletionVector()), add.withDataChange(false));
        } else if (action instanceof RemoveFile remove) {
            files.put(key(remove.getPath(), remove.getDeletionVector()), remove.withDataChange(false));
        } else if (action instanceof SetTransaction transaction) {
            transactions.put(transaction.getAppId(), transaction);
        } else if (action instanceof DomainMetadata domain) {
            domains.put(domain.getDomain(), domain);
        } else if (action instanceof Protocol newer) {
            protocol = newer;
        } else if (action instanceof Metadata newer) {
            metadata = newer;
        }
    }

    public List<AddFile> liveFiles() {
        return filesOfKind(AddFile.class);
    }

    /** What a compaction of the commits holds. With them all, it also serves as a checkpoint. */
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        Stream.of(protocol, metadata).filter(Objects::nonNull).forEach(actions::add);
        actions.addAll(transactions.values());
        actions.addAll(domains.values());
        actions.addAll(files.values());
        return actions;
    }

    /** Asserts that the snapshot has this state. No tombstone may have expired. */
    public void assertMatches(Snapshot snapshot) {
        String version = "version " + snapshot.getVersion();
        assertThat(snapshot.getProtocol()).as(version).isEqualTo(protocol);
        assertThat(snapshot.getMetadata()).as(version).isEqualTo(metadata);
        assertThat(snapshot.getTransactions()).as(version).isEqualTo(transactions);
        assertThat(snapshot.getDomainMetadata().values())
                .as(version)
                .containsExactlyInAnyOrderElementsOf(domains.values().stream()
                        .filter(domain -> !domain.isRemoved())
                        .toList());
        assertThat(snapshot.files().toList()).as(version).containsExactlyInAnyOrderElementsOf(liveFiles());
        assertThat(snapshot.tombstones().map(NaiveReplay::asInCheckpoint).toList())
                .as(version)
                .containsExactlyInAnyOrderElementsOf(filesOfKind(RemoveFile.class).stream()
                        .map(NaiveReplay::asInCheckpoint)
                        .toList());
    }

    private <T> List<T> filesOfKind(Class<T> kind) {
        return files.values().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static RemoveFile asInCheckpoint(RemoveFile remove) {
        return remove.withStats(Optional.empty()).withTags(null);
    }

    private static List<String> key(String path, Optional<DeletionVectorDescriptor> vector) {
        return List.of(
                URI.create(path).getPath(),
                vector.map(DeletionVectorDescriptor::uniqueId).orElse(""));
    }
}
