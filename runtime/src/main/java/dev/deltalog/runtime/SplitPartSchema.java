package dev.deltalog.runtime;

import dev.deltalog.generator.KryoBinding;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.Bytes;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.internal.wire.SplitPartJson;
import java.io.Serializable;
import java.util.Optional;
import org.immutables.value.Value;

/** What a {@link ScanSplit} reads of one log file: some lines of a commit, some rows of a Parquet checkpoint, or a whole JSON checkpoint. */
@Value.Immutable
@SchemaStyle
@KryoBinding
@WireType
@SplitPartJson.Binding
public sealed interface SplitPartSchema extends Serializable permits SplitPart {
    /** The URI of the file's directory. */
    @Value.Redacted
    String getDirectory();

    /** The file's name. */
    String getName();

    /** Its length in bytes. */
    long getSize();

    /** When it was written, in milliseconds since the epoch. */
    long getModificationTime();

    /** Its entity tag or inode. Empty where the store has none. */
    String getIdentity();

    /** The text of a commit that only a catalog holds. */
    @Value.Redacted
    Optional<String> getInlineContent();

    /** For a commit or a compaction, a bit for each action, lowest first. It is set for a live add that passes the filter. */
    @Value.Redacted
    Optional<Bytes> getLiveLines();

    /** For a Parquet file, the first row. */
    Optional<Long> getFromRow();

    /** For a Parquet file, the row after the last. */
    Optional<Long> getToRow();

    /** Refuses what no plan gives. It runs whenever a value is built. */
    @Value.Check
    default void checkInvariants() {
        long from = getFromRow().orElse(0L);
        if (getName().isEmpty() || getSize() < 0) {
            throw new DeltaLogException("a part of a split needs a name, and a size that is not negative");
        }
        if (getFromRow().isPresent() != getToRow().isPresent()
                || from < 0
                || from > getToRow().orElse(0L)) {
            throw new DeltaLogException("fromRow and toRow of " + getName() + " are not a range of rows");
        }
    }
}
