package dev.deltalog.cli;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.VersionNotFoundException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "commit",
        header = "Commit a file of JSON Lines actions as one new version.",
        description =
                "The actions are validated, and nothing is written unless all pass. If there is no table yet, a metaData action creates it.",
        footer = {
            "  deltalog commit /data/orders new-files.json --operation WRITE",
            "  deltalog commit /data/orders edited-metadata.json --read-version 4",
            "  deltalog actions docs/examples/orders@v0 --json | deltalog commit /data/copy -"
        })
final class CommitCommand extends ChangingCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "The actions in wire form, or - for standard input.")
    String file = "";

    @Option(
            names = "--operation",
            order = 1,
            paramLabel = "NAME",
            description =
                    "The name in the history. By default that in the file's commitInfo, or else WRITE or CREATE TABLE.")
    @Nullable
    String operation;

    @Option(
            names = "--row-duties-met",
            order = 2,
            split = ",",
            paramLabel = "FEATURE",
            description = "Declare that the data files meet what this feature asks of rows.")
    List<String> rowDuties = new ArrayList<>();

    @Option(
            names = "--upgrade-protocol",
            order = 3,
            description = "Raise the protocol as far as the new metadata and domains need.")
    boolean upgradeProtocol;

    @Option(
            names = "--read-version",
            order = 4,
            paramLabel = "N",
            converter = Converters.Version.class,
            description =
                    "The version that the actions were made from. The commit fails if a later one conflicts. By default the readVersion in the file's commitInfo. A metaData or protocol action needs one, unless the table's have never changed.")
    @Nullable
    Long readVersion;

    private final List<String> warnings = new ArrayList<>();

    @Override
    void execute(Terminal terminal) {
        TableAddress address = wholeTable(table);
        List<Action> actions = read(terminal);
        boolean creates = readVersion == null && !address.exists();
        Transaction transaction =
                creates ? create(address, takeMetadata(actions), terminal) : start(address.log(), actions);
        String name = Optional.ofNullable(operation)
                .or(() -> first(CommitInfo.class, actions).flatMap(CommitInfo::getOperation))
                .orElse(creates ? "CREATE TABLE" : "WRITE");
        transaction.applyAll(actions).rowDutiesMet(rowDuties.toArray(String[]::new));
        CommitOutput output =
                commit(address, upgradeProtocol ? transaction.upgradeProtocol() : transaction, name, warnings);
        if (!dryRun && (actions.stream().anyMatch(CommitCommand::isDefinition) || upgradeProtocol)) {
            address.definitionChanged(terminal);
        }
        output.print(json, terminal);
    }

    private Transaction start(DeltaLog log, List<Action> actions) {
        Snapshot newest = log.snapshot();
        Optional<Long> version = Optional.ofNullable(readVersion).or(() -> statedReadVersion(actions, newest));
        if (version.isPresent()) {
            return log.snapshotAt(version.get()).newTransaction();
        }
        if (actions.stream().anyMatch(CommitCommand::isDefinition)) {
            redefinition(log, newest.getVersion()).ifPresent(reason -> {
                throw new DeltaLogException(source()
                        + " has a metaData or protocol action, which would undo any change since it was read, and "
                        + reason
                        + ". Nothing was committed. Give --read-version with the version that you read. The newest is "
                        + newest.getVersion());
            });
        }
        return newest.newTransaction();
    }

    /**
     * A commitInfo with a timestamp was copied from a log, most likely another table's, whose versions mean nothing here. It
     * counts only beside this very table's metadata, which would overwrite every later change.
     */
    private Optional<Long> statedReadVersion(List<Action> actions, Snapshot newest) {
        List<CommitInfo> infos = all(CommitInfo.class, actions).toList();
        boolean hasOwnMetadata = infos.size() == 1
                && all(Metadata.class, actions)
                        .anyMatch(metadata ->
                                metadata.getId().equals(newest.getMetadata().getId()));
        List<Long> versions = new ArrayList<>();
        for (CommitInfo info : infos) {
            info.getReadVersion().filter(version -> version >= 0).ifPresent(version -> {
                if (info.getTimestamp().isEmpty() || (hasOwnMetadata && version <= newest.getVersion())) {
                    versions.add(version);
                } else if (infos.size() == 1 && version < newest.getVersion()) {
                    warnings.add("the commitInfo has a timestamp, so it counts as a copy, and the commits since its"
                            + " readVersion " + version + " were not checked. To check them, give --read-version");
                }
            });
        }
        return versions.stream().min(Comparator.naturalOrder());
    }

    /** Why the definition may differ from one that was read at some earlier version. */
    private static Optional<String> redefinition(DeltaLog log, long newest) {
        if (newest == 0) {
            return Optional.empty();
        }
        try (Stream<Commit> commits = log.changes(1, newest)) {
            return commits.filter(commit -> commit.getActions().stream().anyMatch(CommitCommand::isDefinition))
                    .findFirst()
                    .map(commit -> "the table's definition changed in version " + commit.getVersion());
        } catch (VersionNotFoundException cleanedUp) {
            return Optional.of("the log no longer shows whether there was one");
        }
    }

    private static boolean isDefinition(Action action) {
        return action instanceof Metadata || action instanceof Protocol;
    }

    private List<Action> read(Terminal terminal) {
        List<Action> actions = new ArrayList<>();
        try (Stream<SingleAction> lines = ActionSources.file(file, configuration(), terminal)) {
            lines.forEach(line -> {
                // Most likely a misspelling. Unwrapping would drop it in silence if it shares its line with a known
                // action.
                line.getUnknownFields().names().stream().findFirst().ifPresent(name -> {
                    throw new DeltaLogException(
                            source() + " has the unknown action \"" + name
                                    + "\", so nothing was committed. If it is not a misspelling, declare it first: see deltalog drift");
                });
                actions.add(line.unwrap());
            });
        }
        if (actions.isEmpty()) {
            throw new DeltaLogException(source() + " has no actions, so nothing was committed");
        }
        return actions;
    }

    private Metadata takeMetadata(List<Action> actions) {
        Metadata metadata = first(Metadata.class, actions)
                .orElseThrow(() -> new DeltaLogException("there is no table at " + table + ", and " + source()
                        + " has no metaData action to create one with"));
        actions.remove(metadata);
        return metadata;
    }

    private String source() {
        return file.equals("-") ? "standard input" : file;
    }

    private static <T> Optional<T> first(Class<T> kind, List<Action> actions) {
        return all(kind, actions).findFirst();
    }

    private static <T> Stream<T> all(Class<T> kind, List<Action> actions) {
        return actions.stream().filter(kind::isInstance).map(kind::cast);
    }
}
