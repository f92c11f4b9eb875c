package dev.deltalog.runtime.internal.protocol.rules;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A commit as rules see it, with what is known of the table that it builds on. */
public interface ProposedCommit {
    /** Empty if the commit creates the table. */
    Optional<TableDefinition> before();

    TableDefinition after();

    /** For a restore or a clone, the version whose files, and no others, the table holds afterwards. */
    Optional<TableDefinition> origin();

    /** Whether the commit adds only files that some version held, as a restore, a clone and a revert do. */
    default boolean inheritsFiles() {
        return origin().isPresent();
    }

    /** Whether the commit has a protocol or a metadata action. */
    boolean changesDefinition();

    /** Whether the commit is a step in the drop of a feature. */
    boolean isDropStep();

    /** The actions that the caller gave, before anything was completed or added. */
    Stream<Action> givenActions();

    /** The same without the file actions, which may be millions. */
    Stream<Action> givenTableActions();

    /** The given actions and fields that the model does not know, apart from those that the table's log has in the same place. */
    Stream<String> unknownNames();

    FileActionList<AddFile> adds();

    FileActionList<RemoveFile> removes();

    FileActionList<AddCDCFile> changeFiles();

    /** An item for each action whose path an earlier one of its kind has, in any spelling. */
    Stream<FileAction> repeatedPaths();

    /** Whether the commit has a remove with the add's path. */
    boolean removesPath(AddFile add);

    /** Whether the commit has a remove with the add's path and its deletion vector. */
    boolean removesFile(AddFile add);

    /** The first action with each distinct {@code partitionValues}. Values that a live file has already are not the commit's doing. */
    List<FileAction> oneFilePerPartition();

    /** The snapshot's files at the action's path, whose statistics hold at most a record count. Empty if nobody looked. */
    Optional<List<AddFile>> lookedUp(FileAction file);

    /** A file of the origin, or one of the snapshot that the commit leaves in the table. After asking, any concurrent add or remove conflicts. */
    Optional<AddFile> findSurvivor(Predicate<AddFile> test);

    /** A file of the snapshot, with its statistics. It is for warnings, so asking causes no conflict. */
    Optional<AddFile> findLiveFile(Predicate<InspectedFile> test);

    InspectedFile inspect(AddFile file);

    /** The physical paths of the clustering columns, before the commit and after it. */
    List<List<String>> clusteringColumnsBefore();

    List<List<String>> clusteringColumns();

    /** Whether the caller chose the clustering columns in this commit. */
    boolean setsClusteringColumns();

    /** Whether the caller declared the feature's {@link RowDuty} met. */
    boolean declaresMet(Feature feature);

    /** Why a reader could not find the vector or decode it from its descriptor, if it could not. No file is opened. */
    Optional<String> descriptorFault(DeletionVectorDescriptor vector);

    /** Empty unless the commit changes the protocol or the metadata of an existing table. */
    default Optional<SchemaDiff> change() {
        return before().filter(unused -> changesDefinition()).map(before -> new SchemaDiff(before, after()));
    }

    /** How the table differs from the definition under which its old files were last valid. */
    default Optional<SchemaDiff> changeForOldFiles() {
        return origin().map(origin -> new SchemaDiff(origin, after())).or(this::change);
    }

    default boolean changesData() {
        return adds().changesData() || removes().changesData();
    }

    default List<AddFile> liveAt(FileAction file) {
        return lookedUp(file).orElse(List.of());
    }

    /** Whether the add repeats a live logical file, as it does to update that file's statistics or row ids. */
    default boolean restates(AddFile add) {
        return liveAt(add).stream().anyMatch(live -> haveSameVector(live.getDeletionVector(), add.getDeletionVector()));
    }

    default boolean addsNewFile() {
        return adds().stream().anyMatch(add -> liveAt(add).isEmpty());
    }

    /** Whether two actions for one path are about the same logical file. */
    static boolean haveSameVector(Optional<DeletionVectorDescriptor> one, Optional<DeletionVectorDescriptor> other) {
        return one.map(DeletionVectorDescriptor::uniqueId).equals(other.map(DeletionVectorDescriptor::uniqueId));
    }
}
