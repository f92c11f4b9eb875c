package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** Reads and writes one table's deletion vectors. */
public final class VectorStore {
    /** The limit on the size of one vector, and of a file that this class writes. */
    static final int MAX_BYTES = 1 << 30;

    private final Path root;
    private final Function<Path, Storage> storages;

    /** A vector at an absolute path may lie on another store than the table, so each file picks its own. */
    public VectorStore(Path root, Function<Path, Storage> storages) {
        this.root = root;
        this.storages = storages;
    }

    public Optional<Path> location(DeletionVectorDescriptor vector) {
        return Descriptors.location(root, vector);
    }

    public RowIndexes read(DeletionVectorDescriptor vector) {
        Optional<Path> location = location(vector);
        return location.isPresent() ? read(vector, location.get()) : Descriptors.readInline(vector);
    }

    /** Writes the vectors to one new file in the table's root. */
    public List<DeletionVectorDescriptor> write(List<RowIndexes> vectors) {
        VectorFile file = new VectorFile();
        List<DeletionVectorDescriptor> descriptors =
                vectors.stream().map(file::add).toList();
        if (!descriptors.isEmpty()) {
            write(file);
        }
        return descriptors;
    }

    public void write(VectorFile file) {
        // The name is random, so there is no race to lose.
        Path path = new Path(root, file.name());
        storages.apply(path).overwrite(path, file::writeTo);
    }

    /** How long the vector's file must be to hold it. */
    public static long endOf(DeletionVectorDescriptor vector) {
        return startOf(vector) + vector.getSizeInBytes() + VectorFrame.OVERHEAD;
    }

    /** Offset 0 is the version byte, so it can only mean the first vector. */
    private static long startOf(DeletionVectorDescriptor vector) {
        return vector.getOffset().filter(offset -> offset != 0).orElse(1);
    }

    private RowIndexes read(DeletionVectorDescriptor vector, Path path) {
        Storage storage = storages.apply(path);
        StoredFile file = storage.stat(path)
                .orElseThrow(() -> new CorruptLogException("The deletion vector file " + path + " is missing"));
        try (RandomAccessInput input = storage.store().openRandomAccess(file)) {
            return findFrame(vector, input, file.size()).decode(vector);
        } catch (DeltaLogException e) {
            throw Descriptors.damaged("at offset " + vector.getOffset().orElse(0) + " of " + path, e);
        } catch (IOException e) {
            throw IoFailures.reading(file, e);
        }
    }

    private static VectorFrame findFrame(DeletionVectorDescriptor vector, RandomAccessInput input, long fileSize)
            throws IOException {
        int size = vector.getSizeInBytes();
        long start = startOf(vector);
        if (size < 0 || size > MAX_BYTES) {
            throw new DeltaLogException("sizeInBytes is " + size + ", which is not from 0 to 1 GiB");
        }
        if (start < 0 || endOf(vector) > fileSize) {
            throw new DeltaLogException("its " + size + " bytes do not lie within the file's " + fileSize);
        }
        byte[] version = new byte[1];
        input.readFully(0, version, 0, 1);
        if (version[0] != VectorFile.FORMAT_VERSION) {
            throw new DeltaLogException(
                    "the file's format version is " + version[0] + ", not " + VectorFile.FORMAT_VERSION);
        }
        return new VectorFrame(input, start, size);
    }
}
