package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.SidecarFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint whose footers, protocol and metadata have been read and are valid. It holds no open file and no file
 * action. Any damage is a {@link CorruptLogException}.
 */
public final class OpenCheckpoint {
    /** A Parquet file of the checkpoint. */
    private record Part(ParquetLogFile parquet, Lazy<List<CheckpointSlice>> slices) {}

    /** A sidecar is opened when it is first needed. */
    private record Sidecar(SidecarFile action, Lazy<Part> part) {}

    /** What every reader needs at once. The rest of the state is read only when it is asked for. */
    private static final Set<ActionKind> MANIFEST =
            EnumSet.of(ActionKind.PROTOCOL, ActionKind.META_DATA, ActionKind.SIDECAR, ActionKind.CHECKPOINT_METADATA);

    private final TableContext table;
    private final ListedCheckpoint checkpoint;
    private final List<Part> parts;
    private final List<SingleAction> manifest = new ArrayList<>();
    private final Set<String> unknownJsonActions = new HashSet<>();
    private final Lazy<Map<Path, Sidecar>> sidecars = new Lazy<>(this::findSidecars);
    private boolean hasJsonFileActions;

    private OpenCheckpoint(TableContext table, ListedCheckpoint checkpoint) {
        this.table = table;
        this.checkpoint = checkpoint;
        this.parts = checkpoint.isJson() ? List.of() : table.workers().map(checkpoint.files(), this::openPart);
    }

    public static OpenCheckpoint open(TableContext table, ListedCheckpoint checkpoint) {
        OpenCheckpoint opened = new OpenCheckpoint(table, checkpoint);
        if (checkpoint.isJson()) {
            opened.readJsonManifest();
            opened.checkNotTruncated();
        } else {
            opened.manifest.addAll(opened.parquetActions(MANIFEST));
        }
        opened.checkManifest();
        return opened;
    }

    /**
     * The protocol, the metadata, and any {@code checkpointMetadata} and {@code sidecar} actions. For a JSON
     * checkpoint, it also has the other non-file actions.
     */
    public List<SingleAction> manifest() {
        return manifest;
    }

    /** All the actions but the adds and the removes. */
    public List<SingleAction> nonFileActions() {
        if (checkpoint.isJson()) {
            return manifest;
        }
        List<ActionKind> rest = new ArrayList<>(ActionKinds.replayedAs(Replayed.Role.STATE));
        rest.removeAll(MANIFEST);
        return Stream.concat(manifest.stream(), parquetActions(rest).stream()).toList();
    }

    /** The dotted names of the unknown actions and Parquet columns that have a value here. No read returns them. */
    public Set<String> unknownNames() {
        Set<String> names = new HashSet<>(unknownJsonActions);
        table.workers().map(parts(sidecar -> false), part -> part.parquet().unknownColumns()).stream()
                .flatMap(List::stream)
                .filter(column -> column.count() > 0)
                .forEach(column -> names.add(column.dottedName()));
        return names;
    }

    /** The locations of the sidecars. They are not checked to exist. */
    public List<Path> sidecarPaths() {
        return List.copyOf(sidecars.get().keySet());
    }

    ListedCheckpoint listed() {
        return checkpoint;
    }

    /** The action that names a file of this checkpoint, if that is a sidecar. */
    public Optional<SidecarFile> sidecarAction(StoredFile file) {
        return Optional.ofNullable(sidecars.get().get(file.path())).map(Sidecar::action);
    }

    /** Divides all the file actions into slices. The first call opens the sidecars. */
    public List<CheckpointSlice> slices() {
        return slices(null);
    }

    /** The same, without the sidecars whose tags show that they have no add for the filter. Those are not opened. */
    public List<CheckpointSlice> slices(@Nullable FileFilter filter) {
        return slicesWithout(sidecar ->
                filter != null && SidecarTags.of(sidecar).addsSkippedBy(filter).isPresent());
    }

    /** The same, without the sidecars that pass a test. It is asked once about each. */
    public List<CheckpointSlice> slicesWithout(Predicate<SidecarFile> isSkipped) {
        List<CheckpointSlice> found = new ArrayList<>();
        if (hasJsonFileActions) {
            found.add(new CheckpointSlice(checkpoint.firstFile(), null, null));
        }
        table.workers()
                .computeAll(parts(isSkipped).stream().map(Part::slices).toList())
                .forEach(found::addAll);
        return found;
    }

    /** Counts the adds of the sidecars that {@link #slices(FileFilter)} leaves out. */
    public void countSkipped(FileFilter filter) {
        Meter meter = table.reporter().meter();
        for (Sidecar sidecar : sidecars.get().values()) {
            SidecarTags.of(sidecar.action()).addsSkippedBy(filter).ifPresent(adds -> {
                meter.add(Count.FILES_SEEN, adds);
                meter.add(Count.SKIPPED_BY_PARTITION, adds);
            });
        }
    }

    private List<Part> parts(Predicate<SidecarFile> isSkipped) {
        List<Part> all = new ArrayList<>(parts);
        all.addAll(table.workers()
                .computeAll(sidecars.get().values().stream()
                        .filter(sidecar -> !isSkipped.test(sidecar.action()))
                        .map(Sidecar::part)
                        .toList()));
        return all;
    }

    private Map<Path, Sidecar> findSidecars() {
        Map<Path, Sidecar> found = new LinkedHashMap<>();
        for (SingleAction line : manifest) {
            line.getSidecar().ifPresent(action -> {
                if (action.getPath().isEmpty()
                        || (LogPaths.isAbsolute(action.getPath())
                                && action.getPath().endsWith("/"))) {
                    throw damaged("has a sidecar action without a file name");
                }
                Path path = locate(table, action);
                found.putIfAbsent(path, new Sidecar(action, new Lazy<>(() -> openPart(sidecar(path)))));
            });
        }
        return found;
    }

    private Part openPart(StoredFile file) {
        ParquetLogFile parquet = ParquetLogFile.open(table.storage(), file);
        return new Part(
                parquet,
                new Lazy<>(() -> parquet.pieces().stream()
                        .map(rows -> new CheckpointSlice(file, rows, parquet))
                        .toList()));
    }

    private List<SingleAction> parquetActions(Collection<ActionKind> kinds) {
        String[] columns = kinds.stream().map(ActionKind::wireName).toArray(String[]::new);
        List<SingleAction> actions = new ArrayList<>();
        table.workers().map(parts, part -> part.parquet().actions(columns)).forEach(actions::addAll);
        return actions;
    }

    private void readJsonManifest() {
        try (Batches<SingleAction> lines = JsonLogFiles.actions(table.storage(), checkpoint.firstFile())) {
            for (List<SingleAction> batch = lines.next(); batch != null; batch = lines.next()) {
                batch.forEach(line ->
                        unknownJsonActions.addAll(line.getUnknownFields().names()));
                hasJsonFileActions |= batch.removeIf(line -> line.unwrap() instanceof FileAction);
                manifest.addAll(batch);
            }
        }
    }

    // A JSON file that is truncated at the end of a line still parses. The size in _last_checkpoint reveals that.
    private void checkNotTruncated() {
        StoredFile file = checkpoint.firstFile();
        long recordedSize = JsonRecordFiles.lastCheckpoint(table)
                .flatMap(LastCheckpoint::getV2Checkpoint)
                .filter(v2 -> v2.get("path").equals(Optional.of(JsonValue.of(file.name()))))
                .flatMap(v2 -> v2.get("sizeInBytes"))
                .flatMap(JsonValue::asLong)
                .orElse(0L);
        // One byte may be missing, because that is only the final line break.
        if (file.size() < recordedSize - 1) {
            throw damaged(
                    "is truncated: it has " + file.size() + " bytes, but _last_checkpoint records " + recordedSize);
        }
    }

    private void checkManifest() {
        boolean hasProtocol =
                manifest.stream().anyMatch(line -> line.getProtocol().isPresent());
        boolean hasMetadata =
                manifest.stream().anyMatch(line -> line.getMetaData().isPresent());
        // A truncated JSON checkpoint can lack either action, so it counts as damaged. If an intact Parquet checkpoint
        // lacks just one, its writer left it out. It is used, and the snapshot fails as in Delta Spark.
        if (checkpoint.isJson() ? !(hasProtocol && hasMetadata) : !(hasProtocol || hasMetadata)) {
            throw damaged(hasProtocol ? "has no metaData action" : "has no protocol action");
        }
        List<Long> versions = manifest.stream()
                .flatMap(line -> line.getCheckpointMetadata().stream())
                .map(metadata -> metadata.getVersion())
                .toList();
        if (versions.isEmpty() && checkpoint.kind() instanceof LogFile.V2Checkpoint) {
            throw damaged("has no checkpointMetadata action");
        }
        if (!versions.isEmpty() && !versions.equals(List.of(checkpoint.version()))) {
            throw damaged("says in its checkpointMetadata that it is of version " + versions);
        }
    }

    // Sidecars are always in the table's own _sidecars directory. Only the file name of an absolute path is used, so
    // that a table can still be read after it has moved.
    static Path locate(TableContext table, SidecarFile sidecar) {
        String logged = sidecar.getPath();
        String name = LogPaths.isAbsolute(logged) ? logged.substring(logged.lastIndexOf('/') + 1) : logged;

        return LogPaths.resolve(FileNames.sidecarDirPath(table.logPath()), name);
    }

    /** The status of one of the {@link #sidecarPaths}. */
    public StoredFile sidecar(Path path) {
        return table.storage()
                .stat(path)
                .orElseThrow(() -> damaged("needs the sidecar " + path + ", which is missing"));
    }

    private CorruptLogException damaged(String problem) {
        return new CorruptLogException("the checkpoint " + checkpoint.firstFile() + " " + problem);
    }
}
