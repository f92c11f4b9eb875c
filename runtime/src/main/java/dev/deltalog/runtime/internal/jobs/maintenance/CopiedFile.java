package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.paths.LogPaths;
import java.util.List;
import java.util.stream.Stream;

/**
 * A data file or a deletion vector file in the target of a deep clone.
 *
 * @param path from the root, and not escaped
 * @param stamp tells apart two files that the source has had under one name
 */
record CopiedFile(String path, long stamp) {
    /** The data file of an add of the target, and then its vector's file, if it has one. */
    static List<CopiedFile> of(AddFile file, TableContext target) {
        FileKeys keys = target.fileKeys();
        return Stream.concat(
                        Stream.of(new CopiedFile(
                                keys.canonical(file.getPath()), 31 * file.getModificationTime() + file.getSize())),
                        file.getDeletionVector().flatMap(vector -> Descriptors.location(target.root(), vector)).stream()
                                .map(vector ->
                                        new CopiedFile(keys.canonical(LogPaths.encode(target.root(), vector)), 0)))
                .toList();
    }
}
