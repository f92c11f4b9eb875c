package dev.deltalog.runtime.internal.verify;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's whole state in memory, built by applying actions oldest first. It keeps running totals, because every
 * version may have a checksum to compare.
 */
final class PlainState {
    /** The fields of an add that decide which rows a reader gets from the file. */
    record LiveFile(String path, long size, StringMap partitionValues, Optional<Long> deletedRows) {}

    private final String defaultFileSystem;
    private final Map<FileKey, LiveFile> files = new HashMap<>();
    private final Map<String, Long> transactions = new TreeMap<>();
    private final Map<String, String> domains = new TreeMap<>();
    private long version;
    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private @Nullable Long inCommitTimestamp;
    private @Nullable String repeatedPath;
    private long bytes;
    private long deletionVectors;
    private long deletedRows;

    PlainState(String defaultFileSystem) {
        this.defaultFileSystem = defaultFileSystem;
    }

    PlainState newEmptyState() {
        return new PlainState(defaultFileSystem);
    }

    void begin(long newVersion) {
        version = newVersion;
        inCommitTimestamp = null;
    }

    void apply(SingleAction line) {
        line.getAdd().ifPresent(this::add);
        line.getRemove().ifPresent(remove -> count(files.remove(FileKey.of(remove, defaultFileSystem)), -1));
        line.getProtocol().ifPresent(action -> protocol = action);
        line.getMetaData().ifPresent(action -> metadata = action);
        line.getTxn().ifPresent(action -> transactions.put(action.getAppId(), action.getVersion()));
        line.getDomainMetadata().ifPresent(this::setDomain);
        line.getCommitInfo()
                .ifPresent(
                        info -> inCommitTimestamp = info.getInCommitTimestamp().orElse(null));
    }

    /** Adds a file from a checkpoint or a checksum, and remembers its path if it was already listed. */
    void addOnce(AddFile add) {
        int before = files.size();
        add(add);
        repeatedPath = files.size() == before ? add.getPath() : repeatedPath;
    }

    private void add(AddFile add) {
        LiveFile file = new LiveFile(
                add.getPath(),
                add.getSize(),
                add.getPartitionValues(),
                add.getDeletionVector().map(DeletionVectorDescriptor::getCardinality));
        count(files.put(FileKey.of(add, defaultFileSystem), file), -1);
        count(file, 1);
    }

    private void count(@Nullable LiveFile file, int sign) {
        if (file != null) {
            bytes += sign * file.size();
            deletionVectors += file.deletedRows().isPresent() ? sign : 0;
            deletedRows += sign * file.deletedRows().orElse(0L);
        }
    }

    private void setDomain(DomainMetadata domain) {
        if (domain.isRemoved()) {
            domains.remove(domain.getDomain());
        } else {
            domains.put(domain.getDomain(), domain.getConfiguration());
        }
    }

    boolean hasProtocolAndMetadata() {
        return protocol != null && metadata != null;
    }

    long version() {
        return version;
    }

    Optional<Protocol> protocol() {
        return Optional.ofNullable(protocol);
    }

    Optional<Metadata> metadata() {
        return Optional.ofNullable(metadata);
    }

    Optional<Long> inCommitTimestamp() {
        return Optional.ofNullable(inCommitTimestamp);
    }

    Optional<String> repeatedPath() {
        return Optional.ofNullable(repeatedPath);
    }

    Map<FileKey, LiveFile> files() {
        return files;
    }

    Map<String, Long> transactions() {
        return transactions;
    }

    Map<String, String> domains() {
        return domains;
    }

    long bytes() {
        return bytes;
    }

    long deletionVectors() {
        return deletionVectors;
    }

    long deletedRows() {
        return deletedRows;
    }
}
