package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.text.Z85;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Damages a valid vector, then reads it inline or from a file. A path from the input is resolved, but never opened. */
public final class DeletionVectorsFuzzer {
    private static final int LISTED = 10_000;
    private static final File DIRECTORY = new File("target/DeletionVectors/table").getAbsoluteFile();
    private static final DeletionVectors VECTORS =
            DeletionVectors.forTable(new Configuration(false), new Path(DIRECTORY.toURI()));
    private static final DeletionVectorDescriptor STORED = VECTORS.write(RowIndexes.of());

    private DeletionVectorsFuzzer() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider input) throws IOException {
        DeletionVectorDescriptor valid = DeletionVectors.inline(rows(input));
        byte[] bytes = damage(Arrays.copyOf(Z85.decode(valid.getPathOrInlineDv()), valid.getSizeInBytes()), input);
        long cardinality = valid.getCardinality() + input.consumeByte();
        DeletionVectorDescriptor vector = switch (input.consumeInt(0, 3)) {
            case 0 -> inFile(bytes, input);
            case 1 -> valid.withPathOrInlineDv(input.consumeString(100)).withSizeInBytes(input.consumeInt());
            default -> valid.withPathOrInlineDv(Z85.encode(bytes)).withSizeInBytes(bytes.length);
        };
        attempt(() -> VECTORS.read(vector.withCardinality(cardinality))).ifPresent(DeletionVectorsFuzzer::check);
        String storageType = input.pickValue(new String[] {"u", "p", ""});
        attempt(() -> VECTORS.location(valid.withStorageType(storageType).withPathOrInlineDv(input.consumeString(60))));
    }

    /** Strides of 1 make runs, short ones bitmaps, and long ones arrays and further buckets. */
    private static RowIndexes rows(FuzzedDataProvider input) {
        RowIndexes rows = RowIndexes.of();
        for (int ranges = input.consumeInt(0, 3); ranges > 0; ranges--) {
            long start = input.consumeLong(0, 1L << 34);
            long stride = 1L << input.consumeInt(0, 32);
            int count = input.consumeInt(1, stride <= 4 ? 5000 : 8);
            rows = rows.union(RowIndexes.of(LongStream.range(0, count).map(i -> start + i * stride)));
        }
        return rows;
    }

    private static byte[] damage(byte[] bytes, FuzzedDataProvider input) {
        byte[] damaged = Arrays.copyOf(bytes, Math.max(1, bytes.length + input.consumeByte()));
        for (int changes = input.consumeInt(0, 12); changes > 0; changes--) {
            damaged[input.consumeInt(0, Math.min(damaged.length - 1, 255))] = input.consumeByte();
        }
        return damaged;
    }

    private static DeletionVectorDescriptor inFile(byte[] bytes, FuzzedDataProvider input) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        ByteBuffer file = ByteBuffer.allocate(bytes.length + 9);
        file.put((byte) 1).putInt(bytes.length).put(bytes).putInt((int) crc.getValue());
        Files.write(new File(VECTORS.location(STORED).orElseThrow().toUri()).toPath(), damage(file.array(), input));
        return STORED.withOffset(1 + input.consumeInt()).withSizeInBytes(bytes.length + input.consumeInt());
    }

    private static void check(RowIndexes rows) {
        long[] listed = rows.stream().limit(LISTED).toArray();
        checkEqual(Math.min(rows.cardinality(), LISTED), (long) listed.length);
        checkEqual(
                listed,
                LongStream.of(listed).filter(rows::contains).sorted().distinct().toArray());
        checkEqual(rows, VECTORS.read(DeletionVectors.inline(rows.union(rows))));
    }
}
