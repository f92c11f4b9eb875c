package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.text.Texts;
import dev.deltalog.runtime.internal.text.Z85;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** Builds deletion vector descriptors, and interprets them: where the vector's file is, or which rows it holds inline. */
public final class Descriptors {
    private static final String INLINE = "i";
    private static final String BY_UUID = "u";
    private static final String BY_PATH = "p";
    private static final int UUID_BYTES = 16;
    private static final int UUID_CHARS = 20;

    /** Z85 encodes four bytes at a time, so an inline vector may end in this many extra bytes. */
    private static final int MAX_PADDING = 3;

    private Descriptors() {}

    public static DeletionVectorDescriptor inline(RowIndexes rows) {
        byte[] bytes = BitmapFormat.write(rows);
        return describe(INLINE, Z85.encode(bytes), bytes.length, rows);
    }

    /** The vector's file, or empty if it is inline. */
    public static Optional<Path> location(Path root, DeletionVectorDescriptor vector) {
        try {
            return switch (vector.getStorageType()) {
                case INLINE -> Optional.empty();
                case BY_PATH -> Optional.of(LogPaths.resolve(root, vector.getPathOrInlineDv()));
                case BY_UUID -> Optional.of(LogPaths.resolve(root, relativePath(vector.getPathOrInlineDv())));
                default -> throw new DeltaLogException("its storage type is not u, i or p");
            };
        } catch (DeltaLogException e) {
            throw damaged(Texts.quote(vector.uniqueId()), e);
        }
    }

    /** The same vector, as a table at another root must name it. */
    public static DeletionVectorDescriptor withAbsolutePath(Path root, DeletionVectorDescriptor vector) {
        return vector.getStorageType().equals(BY_UUID)
                ? vector.withStorageType(BY_PATH)
                        .withPathOrInlineDv(
                                LogPaths.absolute(location(root, vector).orElseThrow()))
                : vector;
    }

    public static boolean hasAbsolutePath(DeletionVectorDescriptor vector) {
        return vector.getStorageType().equals(BY_PATH);
    }

    /** The same vector, in a copy of its file that lies in the table's root. */
    public static DeletionVectorDescriptor inRoot(DeletionVectorDescriptor vector, UUID file) {
        return vector.withStorageType(BY_UUID).withPathOrInlineDv(encode(file));
    }

    /** Why a reader could not follow a descriptor that is about to be committed, if it could not. No file is opened. */
    public static Optional<String> fault(Path root, DeletionVectorDescriptor vector) {
        try {
            if (location(root, vector).isEmpty()) {
                readInline(vector);
                return vector.getOffset().map(unused -> "an inline deletion vector cannot have an offset");
            }
        } catch (CorruptLogException e) {
            return Optional.ofNullable(e.getMessage());
        }
        if (vector.getStorageType().equals(BY_PATH) && !LogPaths.isAbsolute(vector.getPathOrInlineDv())) {
            return Optional.of("a deletion vector of storage type p needs an absolute path");
        }
        boolean isPlaced = vector.getOffset().orElse(0) > 0 && vector.getSizeInBytes() > 0;
        return isPlaced
                ? Optional.empty()
                : Optional.of("a deletion vector in a file needs a size, and an offset after the file's version byte");
    }

    static DeletionVectorDescriptor inFile(UUID file, int offset, int size, RowIndexes rows) {
        return describe(BY_UUID, encode(file), size, rows).withOffset(offset);
    }

    private static String encode(UUID file) {
        ByteBuffer id = ByteBuffer.allocate(UUID_BYTES);
        id.putLong(file.getMostSignificantBits()).putLong(file.getLeastSignificantBits());
        return Z85.encode(id.array());
    }

    static String fileName(UUID file) {
        return "deletion_vector_" + file + ".bin";
    }

    static RowIndexes readInline(DeletionVectorDescriptor vector) {
        try {
            byte[] bytes = Z85.decode(vector.getPathOrInlineDv());
            int size = vector.getSizeInBytes();
            if (size < 0 || size > bytes.length || size < bytes.length - MAX_PADDING) {
                throw new DeltaLogException("it has " + bytes.length + " bytes, but sizeInBytes is " + size);
            }
            return decode(vector, new ByteArrayInputStream(bytes, 0, size));
        } catch (DeltaLogException e) {
            throw damaged(Texts.quote(vector.uniqueId()), e);
        }
    }

    /** Reads a bitmap, and checks it against the cardinality in its descriptor. */
    static RowIndexes decode(DeletionVectorDescriptor vector, InputStream bytes) {
        RowIndexes rows = BitmapFormat.read(bytes);
        if (rows.cardinality() != vector.getCardinality()) {
            throw new DeltaLogException(
                    "it holds " + rows.cardinality() + " rows, but cardinality is " + vector.getCardinality());
        }
        return rows;
    }

    static CorruptLogException damaged(String place, DeltaLogException fault) {
        return new CorruptLogException("The deletion vector " + place + " is damaged: " + fault.getMessage(), fault);
    }

    private static DeletionVectorDescriptor describe(String storageType, String text, int size, RowIndexes rows) {
        return DeletionVectorDescriptor.builder()
                .storageType(storageType)
                .pathOrInlineDv(text)
                .sizeInBytes(size)
                .cardinality(rows.cardinality())
                .maxRowIndex(Optional.of(rows.last()).filter(last -> last >= 0))
                .build();
    }

    private static String relativePath(String prefixAndUuid) {
        int prefixLength = prefixAndUuid.length() - UUID_CHARS;
        if (prefixLength < 0) {
            throw new DeltaLogException("it is too short to hold a UUID");
        }
        ByteBuffer id = ByteBuffer.wrap(Z85.decode(prefixAndUuid.substring(prefixLength)));
        String directory = prefixLength == 0 ? "" : prefixAndUuid.substring(0, prefixLength) + "/";
        return LogPaths.encode(directory + fileName(new UUID(id.getLong(), id.getLong())));
    }
}
