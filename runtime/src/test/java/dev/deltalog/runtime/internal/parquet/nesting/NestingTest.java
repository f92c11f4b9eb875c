package dev.deltalog.runtime.internal.parquet.nesting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.parquet.columns.PresentRows;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Sink;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import dev.deltalog.runtime.internal.parquet.format.RowGroupWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestingTest {
    private final Random random = new Random(1);

    @Test
    void listsOfRecordsThatHoldListsAndMapsSurvive(@TempDir Path folder) throws IOException {
        List<Shelf> shelves = Stream.generate(this::shelf).limit(3000).toList();
        Path path = folder.resolve("shelves.parquet");
        write(shelves, path);
        assertThat(read(path)).isEqualTo(shelves);
    }

    private static void write(List<Shelf> shelves, Path path) throws IOException {
        Group root = new Group(name -> false, Map.of());
        Sink<Shelf> sink = root.add("shelf", ShelfParquet.TYPE);
        try (OutputStream out = Files.newOutputStream(path)) {
            RowGroupWriter output =
                    new RowGroupWriter(out, root.schema(), root.leaves(), CompressionCodec.SNAPPY, 2000);
            for (Shelf shelf : shelves) {
                output.startRow();
                sink.write(shelf, 0);
                output.endRow();
            }
            output.finish();
        }
    }

    private static List<Shelf> read(Path path) throws IOException {
        Storage storage = Storages.local();
        ParquetFile file = ParquetFile.open(
                storage,
                storage.stat(new org.apache.hadoop.fs.Path(path.toUri())).orElseThrow());
        Field field = file.schema().child("shelf");
        List<Shelf> shelves = new ArrayList<>();
        try (FileHandle input = file.newHandle()) {
            for (RowGroup group : file.rowGroups()) {
                RowGroupSlice slice = new RowGroupSlice(file, group, input, 0, file.rowCount());
                ColumnReader<Shelf> column = ShelfParquet.TYPE.open(new Scope(slice, file.schema()), field);
                PresentRows presence = new PresentRows(slice, field);
                for (Rows rows = presence.next(); rows != null; rows = presence.next()) {
                    shelves.addAll(column.read(rows, rows.size()).toList(0, rows.size()));
                }
            }
        }
        return shelves;
    }

    private Shelf shelf() {
        return Shelf.builder()
                .boxes(maybe(() -> some(this::box)))
                .spare(maybe(this::box))
                .rows(maybe(() -> JsonValue.of(some(() -> JsonValue.of(random.nextInt())))))
                .build();
    }

    private Box box() {
        return Box.builder()
                .weight(maybe(random::nextDouble))
                .serials(maybe(() -> some(random::nextLong)))
                .labels(some(() -> random.nextBoolean() ? StringMap.of() : StringMap.of("a", null, "b", "c")))
                .lid(maybe(
                        () -> Lid.builder().sealed(maybe(random::nextBoolean)).build()))
                .build();
    }

    private <T> Optional<T> maybe(Supplier<T> value) {
        return random.nextInt(3) == 0 ? Optional.empty() : Optional.of(value.get());
    }

    private <T> List<T> some(Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(4)).toList();
    }
}
