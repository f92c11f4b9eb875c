package dev.deltalog.runtime.internal.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checksum.FileLedger;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.List;
import java.util.Optional;

/** Writes {@code .crc} files. One that exists is never replaced. */
public final class Checksums {
    private Checksums() {}

    public static void write(TableContext table, long version, VersionChecksum.Builder builder, Metadata metadata) {
        VersionChecksum checksum = builder.metadata(metadata).build();
        String json = VersionChecksumJson.CODEC.format(
                expiresTransactions(metadata) ? checksum.withSetTransactions(Optional.empty()) : checksum);
        table.storage()
                .putIfAbsent(
                        FileNames.checksumFile(table.logPath(), version),
                        out -> out.write((json + "\n").getBytes(UTF_8)));
    }

    /** Which transactions are live then depends on the reader's clock, so a checksum lists none. */
    public static boolean expiresTransactions(Metadata metadata) {
        return TableProperty.SET_TRANSACTION_RETENTION.isSet(metadata);
    }

    /** From a ledger that has counted every live file. It starts a new chain for commits to derive theirs from. */
    static void writeCounted(TableState state, StoredFile commit, FileLedger ledger) {
        Optional<CommitInfo> info = JsonLogFiles.commitInfo(state.table().storage(), commit);
        Optional<Long> timestamp = Optional.empty();
        if (Feature.IN_COMMIT_TIMESTAMP.isActive(state.protocol(), state.metadata())) {
            timestamp = info.flatMap(CommitInfo::getInCommitTimestamp);
            if (timestamp.isEmpty()) {
                return;
            }
        }
        VersionChecksum.Builder checksum = ledger.toChecksum(state.version())
                .txnId(info.flatMap(CommitInfo::getTxnId))
                .inCommitTimestamp(timestamp)
                .setTransactions(List.copyOf(state.transactions().values()))
                .domainMetadata(List.copyOf(state.domains().values()))
                .protocol(state.protocol());
        write(state.table(), state.version(), checksum, state.metadata());
    }
}
