package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.protocol.PackedActions;
import dev.deltalog.runtime.maintenance.RewriteBin;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Bins whose files stay {@linkplain PackedActions packed} until a bin is asked for. As objects they take twice the heap. */
final class PackedBins extends AbstractList<RewriteBin> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1L;

    record Bin(List<byte[]> files, long sizeInBytes) {}

    private final transient List<Bin> bins;

    PackedBins(List<Bin> bins) {
        this.bins = bins;
    }

    static AddFile unpack(byte[] file) {
        return (AddFile) PackedActions.read(ByteBuffer.wrap(file));
    }

    @Override
    public RewriteBin get(int index) {
        List<AddFile> files =
                bins.get(index).files().stream().map(PackedBins::unpack).toList();
        return RewriteBin.builder()
                .partitionValues(files.get(0).getPartitionValues())
                .files(files)
                .build();
    }

    @Override
    public int size() {
        return bins.size();
    }

    private Object writeReplace() {
        return List.copyOf(this);
    }
}
