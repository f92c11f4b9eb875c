package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Streams the actions of one log file. It is read as Parquet if its name says so, and otherwise as JSON. */
public final class SingleLogFile {
    private SingleLogFile() {}

    public static Stream<SingleAction> actions(Configuration configuration, Path path) {
        LogFile kind = FileNames.parse(path);
        if (kind instanceof LogFile.Checksum || kind instanceof LogFile.LastCheckpoint) {
            throw new DeltaLogException(path + " holds no actions, but one JSON record");
        }
        Storage storage = Storages.forPath(configuration, path);
        StoredFile file = storage.stat(storage.qualify(path))
                .orElseThrow(() -> new DeltaLogException("there is no file " + storage.qualify(path)));
        return Cursors.stream(
                file.name().endsWith(".parquet")
                        ? parquet(ParquetLogFile.open(storage, file))
                        : JsonLogFiles.actions(storage, file));
    }

    private static Batches<SingleAction> parquet(ParquetLogFile file) {
        List<String> few = new ArrayList<>(SingleActionJson.FIELDS);
        few.removeAll(List.of("add", "remove"));
        List<Supplier<Batches<SingleAction>>> kinds = List.of(
                () -> Cursors.of(file.actions(few.toArray(String[]::new))),
                () -> wrapped(file.adds(file.all(), null, true), AddFile::wrap),
                () -> wrapped(file.removes(file.all()), RemoveFile::wrap));
        return Cursors.concat(kinds, Supplier::get);
    }

    private static <T> Batches<SingleAction> wrapped(Batches<T> actions, Function<T, SingleAction> wrap) {
        return Cursors.mapBatches(
                actions, batch -> batch.stream().map(wrap).collect(Collectors.toCollection(ArrayList::new)));
    }
}
