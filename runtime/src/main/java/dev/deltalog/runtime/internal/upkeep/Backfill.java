package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Publishes ratified commits: it copies them into {@code _delta_log}, oldest first, and then tells the catalog. */
public final class Backfill {
    private static final int CHUNK = 1 << 16;

    private Backfill() {}

    public static void ifCatalogManaged(TableContext table, Protocol protocol, long version) {
        if (ProtocolSupport.isCatalogManaged(protocol)) {
            upTo(table, version);
        }
    }

    /** Publishes every commit up to this version, which must already be ratified. */
    public static void upTo(TableContext table, long version) {
        CommitCatalog catalog = WriteAccess.catalogOf(table);
        try {
            RatifiedCommits ratified = catalog.ratifiedCommits(table.root());
            for (Map.Entry<Long, FileStatus> staged :
                    ratified.getStagedCommits().entrySet()) {
                if (staged.getKey() > version) {
                    break;
                }
                publish(
                        table.storage().store(),
                        staged.getValue().getPath(),
                        FileNames.deltaFile(table.logPath(), staged.getKey()));
            }
            catalog.onPublished(table.root(), version);
        } catch (IOException e) {
            throw IoFailures.cannot("publish the commits of " + table.root() + " up to version " + version, e);
        }
    }

    private static void publish(Store storage, Path staged, Path published) throws IOException {
        boolean copied = storage.putIfAbsent(published, out -> {
            try (InputStream in = storage.open(staged)) {
                in.transferTo(out);
            }
        });
        if (!copied && !haveSameBytes(storage, staged, published)) {
            throw new CorruptLogException(published + " differs from the ratified " + staged
                    + ": a writer has bypassed the catalog. Delete " + published);
        }
    }

    private static boolean haveSameBytes(Store storage, Path first, Path second) throws IOException {
        try (InputStream a = storage.open(first);
                InputStream b = storage.open(second)) {
            for (byte[] chunk = a.readNBytes(CHUNK);
                    Arrays.equals(chunk, b.readNBytes(CHUNK));
                    chunk = a.readNBytes(CHUNK)) {
                if (chunk.length == 0) {
                    return true;
                }
            }
            return false;
        }
    }
}
