package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** Reads and writes one table's deletion vectors. A file is a version byte, and then a frame for each vector. */
public final class VectorStore {
    /** The limit on the size of one vector, and of a file that this class writes. */
    static final int MAX_BYTES = 1 << 30;

    private static final byte FORMAT_VERSION = 1;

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

    public Bitmap read(DeletionVectorDescriptor vector) {
        Optional<Path> location = location(vector);
        return location.isPresent() ? read(vector, location.get()) : Descriptors.readInline(vector);
    }

    /** Writes the vectors to one new file in the table's root. */
    public List<DeletionVectorDescriptor> write(List<Bitmap> vectors) {
        UUID id = UUID.randomUUID();
        List<DeletionVectorDescriptor> descriptors = new ArrayList<>();
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        content.write(FORMAT_VERSION);
        for (Bitmap rows : vectors) {
            byte[] bytes = BitmapFormat.write(rows);
            if ((long) content.size() + bytes.length + VectorFrame.OVERHEAD > MAX_BYTES) {
                throw new DeltaLogException("The deletion vectors need more than 1 GiB; write fewer to one file");
            }
            descriptors.add(Descriptors.inFile(id, content.size(), bytes.length, rows));
            content.writeBytes(VectorFrame.encode(bytes));
        }
        if (!descriptors.isEmpty()) {
            // The name is random, so there is no race to lose.
            Path file = new Path(root, Descriptors.fileName(id));
            storages.apply(file).overwrite(file, content::writeTo);
        }
        return List.copyOf(descriptors);
    }

    private Bitmap read(DeletionVectorDescriptor vector, Path path) {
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
        int offset = vector.getOffset().orElse(0);
        // Offset 0 is the version byte, so it can only mean the first vector.
        long start = offset == 0 ? 1 : offset;
        if (size < 0 || size > MAX_BYTES) {
            throw new DeltaLogException("sizeInBytes is " + size + ", which is not from 0 to 1 GiB");
        }
        if (start < 0 || start + size + VectorFrame.OVERHEAD > fileSize) {
            throw new DeltaLogException("its " + size + " bytes do not lie within the file's " + fileSize);
        }
        byte[] version = new byte[1];
        input.readFully(0, version, 0, 1);
        if (version[0] != FORMAT_VERSION) {
            throw new DeltaLogException("the file's format version is " + version[0] + ", not " + FORMAT_VERSION);
        }
        return new VectorFrame(input, start, size);
    }
}
