package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checksum.FileLedger;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Streams a state's live files and then its tombstones into Parquet files, counting them on the way. */
final class FileRows implements AutoCloseable {
    private final TableState state;
    private final FileLedger ledger = FileLedger.empty();
    private Batches<? extends FileAction> source;
    private Iterator<? extends FileAction> batch = Collections.emptyIterator();
    private boolean inTombstones;
    private boolean ended;
    private long rows;
    private long adds;

    FileRows(TableState state) {
        this.state = state;
        this.source = state.adds(AddQuery.ALL);
    }

    boolean hasNext() {
        while (!ended && !batch.hasNext()) {
            List<? extends FileAction> next = source.next();
            if (next != null) {
                batch = next.iterator();
            } else if (inTombstones) {
                ended = true;
            } else {
                source.close();
                source = state.tombstones();
                inTombstones = true;
            }
        }
        return !ended;
    }

    void writeTo(ParquetLogWriter writer, long maxRows) throws IOException {
        for (long written = 0; written < maxRows && hasNext(); written++) {
            FileAction action = batch.next();
            writer.write(action);
            rows++;
            if (action instanceof AddFile add) {
                adds++;
                ledger.countIn(add);
            }
        }
    }

    long rows() {
        return rows;
    }

    long adds() {
        return adds;
    }

    FileLedger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        source.close();
    }
}
