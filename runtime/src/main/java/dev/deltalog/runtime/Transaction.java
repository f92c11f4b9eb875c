package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.Expression;
import java.util.List;
import java.util.Optional;

/**
 * One commit in the making, from {@link Snapshot#newTransaction()} or {@link DeltaLog#createTable(Metadata)}. The
 * caller writes the data files; nothing reaches the log before {@link #commit}. A transaction belongs to one thread and
 * commits once. One that is abandoned needs no closing.
 */
public abstract class Transaction {
    /** Only the library implements this class. */
    protected Transaction() {}

    /** The version that this builds on, or -1 for a new table. */
    public abstract long getReadVersion();

    /** The metadata with the changes so far. Under column mapping, new columns already have their physical names. */
    public abstract Metadata getMetadata();

    /** The protocol with the changes so far. */
    public abstract Protocol getProtocol();

    /**
     * Scans the snapshot, without this transaction's own changes. The commit then fails if another writer has removed a
     * file that the scan gave, or added one to the partitions that it covered.
     *
     * @throws IllegalStateException for a new table
     */
    public abstract Scan scan();

    /** The version that an application last recorded. The commit then fails if another writer has recorded one. */
    public abstract Optional<Long> readAppVersion(String appId);

    /**
     * Adds a file. A new file's path is made relative if it lies under the table, and escaped if it is no URI.
     *
     * <p>Partition values get the specification's spelling, and an empty one becomes null. An add of a live file gets that file's
     * spelling and row ids, and {@code dataChange=false} if its size and deletion vector are the same. A plain append to a table
     * of more than 50 files looks nothing up, and so cannot notice that its path is live.
     */
    public Transaction add(AddFile file) {
        return apply(file);
    }

    /** Adds files. */
    public Transaction addAll(Iterable<AddFile> files) {
        return applyAll(files);
    }

    /**
     * Removes a file. Get the action from {@link AddFile#remove()}. One that has only a path is completed from the live file.
     *
     * <p>The remove gets a time, and the live file's spelling, size, partition values and row ids. Without a size, it also gets
     * the deletion vector. The look-up costs one pass over the table's paths, unless {@link #scan} gave the file.
     */
    public Transaction remove(RemoveFile file) {
        return apply(file);
    }

    /** Removes files. */
    public Transaction removeAll(Iterable<RemoveFile> files) {
        return applyAll(files);
    }

    /**
     * Replaces files by others that hold the same rows, as a compaction does. All the actions get {@code dataChange=false}, so
     * streams pass over the commit and concurrent appends do not conflict with it. It may be called for each bin of a plan.
     *
     * <p>A new file must not be live, and must lie in a partition of an old file. If an old file lacks {@code numRecords}, only a
     * lower bound is checked, with a warning. The commit logs Delta Spark's metrics, and conflicts with a concurrent delete from
     * an old file.
     *
     * @param oldFiles live files of this transaction's snapshot. The commit is refused if one is not.
     * @param newFiles hold the rows of the old ones, without those that deletion vectors delete. Each has {@code numRecords}.
     * @throws InvalidCommitException if a partition would gain or lose rows. The transaction is then as it was.
     * @throws UnsupportedTableException if the table has a catalog that does not allow a rewrite
     */
    public abstract Transaction rewrite(Iterable<AddFile> oldFiles, Iterable<AddFile> newFiles);

    /**
     * Deletes rows of a file, in addition to those that its deletion vector and earlier calls delete. The commit writes the
     * vectors of all such files together, and removes a file that has no row left.
     *
     * <p>Vectors are written after the commit's checks, in files of about 16 MiB. After a conflict, a vacuum deletes those files.
     * A transaction that only deletes rows needs no {@link #rowDutiesMet}.
     *
     * @param file a live file of this transaction's snapshot, with its statistics. The commit is refused if it is not live.
     * @param rows positions in the data file, where rows that are deleted already count too
     * @throws InvalidCommitException if the file has no {@code numRecords}, or no such row
     * @throws CorruptLogException if its present vector cannot be read
     */
    public abstract Transaction deleteRows(AddFile file, RowIndexes rows);

    /**
     * Takes an action of any kind that a commit may hold. Metadata and a protocol replace earlier ones. The keys of a
     * {@code commitInfo} are copied into the commit's own, except {@code operation}, {@code timestamp},
     * {@code inCommitTimestamp}, {@code readVersion}, {@code isolationLevel}, {@code isBlindAppend} and {@code txnId}, which
     * are overwritten.
     */
    public abstract Transaction apply(Action action);

    /** Takes actions as {@link #apply} does. */
    public Transaction applyAll(Iterable<? extends Action> actions) {
        actions.forEach(this::apply);
        return this;
    }

    /**
     * Removes every file of the partitions that match, and demands that each added file lies in one of them. A
     * predicate that is always true replaces the whole table. It counts as a scan.
     */
    public abstract Transaction replaceWhere(Expression partitionPredicate);

    /** Replaces the metadata. An empty id and an absent creation time keep the table's. */
    public Transaction updateMetadata(Metadata metadata) {
        return apply(metadata);
    }

    /**
     * Replaces the schema. Under column mapping, rename a column by keeping its field's metadata. Constraints, generated
     * columns, statistics columns and clustering columns then follow the new name.
     *
     * <p>Partition columns, invariants and collations follow a rename too. A rename is refused if an expression reaches the field
     * through an array or a map, or has a lambda variable of the new name. A dropped column leaves the statistics columns, and
     * any other use of it refuses the drop. A table without column mapping loses any mapping keys in the schema.
     */
    public Transaction updateSchema(StructType schema) {
        return apply(getMetadata().withSchemaString(schema.toJson()));
    }

    /** Adds a column after the others. */
    public Transaction addColumn(StructField column) {
        return updateSchema(getMetadata().schema().add(column));
    }

    /**
     * Adds a field to the struct at a path such as {@code address} or {@code items.element}. A path enters an array through
     * {@code element}, and a map through {@code key} or {@code value}. A name that holds a dot goes in back quotes.
     *
     * @throws DeltaLogException if there is no struct at the path, or it has a field of that name
     */
    public abstract Transaction addColumn(String parent, StructField column);

    /**
     * Drops the column at a path, which is spelt as for {@link #addColumn(String, StructField)}. The commit needs column mapping.
     * Without it, no other column may take the name in this transaction either, since it would show the old values.
     */
    public abstract Transaction dropColumn(String path);

    /**
     * Renames the column at a path, on the terms of {@link #dropColumn}. The new name is taken as it is, dots included.
     * Constraints, generated columns, statistics columns and clustering columns follow it.
     */
    public abstract Transaction renameColumn(String path, String newName);

    /**
     * Gives the column at a path another type, and keeps all else about it. The path may also end in an array's {@code element}, or
     * a map's {@code key} or {@code value}. Over existing files, the commit takes only a widening, such as {@code INT} to
     * {@code BIGINT}, and needs {@code delta.enableTypeWidening=true}.
     *
     * @throws DeltaLogException if the old or the new type is a struct, an array or a map. Change their parts one by one.
     */
    public abstract Transaction alterColumnType(String path, DataType type);

    /** Lets the column at a path hold nulls. The path is as for {@link #alterColumnType}, but a map's key is never null. */
    public abstract Transaction dropNotNull(String path);

    /**
     * Sets a table property. A known one is stored in the spelling that all engines read. On an existing table, one that
     * turns a feature on needs a protocol that supports it: see {@link #upgradeProtocol()}.
     */
    public Transaction setProperty(String key, String value) {
        return apply(
                getMetadata().withConfiguration(getMetadata().getConfiguration().with(key, value)));
    }

    /** Unsets a table property. */
    public abstract Transaction removeProperty(String key);

    /**
     * Sets the clustering columns, and adds the feature {@code clustering} if the table lacks it. No file is rewritten. With
     * no columns, a clustered table stops being clustered by any.
     *
     * @param columns up to four logical names in the transaction's final schema, such as {@code "day"} or
     *     {@code "address.city"}. A name that holds a dot goes in back quotes.
     */
    public abstract Transaction clusterBy(String... columns);

    /** Raises the protocol just as far as this transaction's metadata and domains need. A new table does so unasked. */
    public abstract Transaction upgradeProtocol();

    /** Sets the protocol, which must support all that the table's does. */
    public Transaction upgradeProtocol(Protocol protocol) {
        return apply(protocol);
    }

    /** Makes the protocol support a table feature, such as {@code deletionVectors}, and those that it depends on. */
    public abstract Transaction addFeature(String name);

    /**
     * Records an application's own version with the commit. If the snapshot has that version or a later one already,
     * {@link #commit} writes nothing, and {@link CommitResult#isAlreadyApplied()} says so.
     */
    public abstract Transaction idempotent(String appId, long version);

    /** Sets the configuration of a domain. Names that start with {@code delta.} are reserved. */
    public Transaction setDomainMetadata(String domain, String configuration) {
        return apply(DomainMetadata.builder()
                .domain(domain)
                .configuration(configuration)
                .build());
    }

    /** Removes a domain that the snapshot has. */
    public abstract Transaction removeDomainMetadata(String domain);

    /** Logs a parameter of the operation. */
    public abstract Transaction parameter(String name, String value);

    /** Logs a metric of the operation. */
    public abstract Transaction metric(String name, long value);

    /** Logs the name and version of the software that commits, such as {@code order-service/1.0}, in place of this library's. */
    public Transaction engineInfo(String engine) {
        return apply(CommitInfo.builder().engineInfo(engine).build());
    }

    /** Logs a tag on the commit. */
    public abstract Transaction tag(String name, String value);

    /**
     * Declares that the data files meet what these features ask of rows, such as {@code checkConstraints}. Without it,
     * a change of data under such a feature is refused, since this library never sees a row.
     */
    public abstract Transaction rowDutiesMet(String... features);

    /**
     * Promises that each added path is new, unless the commit also removes it, and that each remove comes from a live
     * file's {@link AddFile#remove()}. The commit then writes a checksum however large the table is, and looks up only the
     * removes of a commit that also adds files. A false promise makes that checksum wrong.
     */
    public abstract Transaction vouchForFiles();

    /** Overrides the level that would be chosen from the actions. */
    public abstract Transaction isolationLevel(IsolationLevel level);

    /**
     * Limits how many versions the commit races for. The default is 200.
     *
     * <p>The pause between attempts is random, and at most 250 ms.
     */
    public abstract Transaction maxAttempts(int attempts);

    /** Leaves a checkpoint that falls due, and the clean-up after it, to the caller. */
    public abstract Transaction withoutCheckpoint();

    /**
     * Validates and commits, retrying after a lost race that is no conflict. Once this returns, the commit is durable.
     * A failure of the checksum, checkpoint or clean-up that follow is only logged.
     *
     * <p>These are kept right, also across retries: the in-commit timestamp, which is at least a millisecond after the previous
     * one; row ids and their high-water mark; column ids and physical names; {@code delta.typeChanges}; and the nested ids and
     * properties of Iceberg compatibility. Enabling row tracking numbers the existing files. Under row tracking, a commit that
     * removes files and adds new ones is tagged {@code delta.rowTracking.preserved=false}, unless you set that tag.
     *
     * <p>Adds and removes beyond a share of the heap go to {@code java.io.tmpdir}, which needs two or three times the size of the
     * commit file. A failed put whose version is still free is tried three times in all.
     *
     * @param operation the name that the table's history shows, such as {@code WRITE}
     * @throws InvalidCommitException if the commit breaks a rule. The message ends with the rule's name in the manual.
     * @throws UnsupportedTableException if a feature is unknown, or has duties on rows that were not declared met
     * @throws UnsupportedOperationException if data is removed from an append-only table
     * @throws ConcurrentCommitException if another writer's commit conflicts
     * @throws CommitOutcomeUnknownException if the commit may have taken place. After any other exception it has not.
     */
    public abstract CommitResult commit(String operation);

    /**
     * Takes the place of {@link #commit}: it makes the same checks, also against the commits since the snapshot, and fails in the
     * same ways. It writes nothing, and ends the transaction.
     *
     * @return the warnings that the commit would have
     */
    public abstract List<String> dryRun(String operation);
}
