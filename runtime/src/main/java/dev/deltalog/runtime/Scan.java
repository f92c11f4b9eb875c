package dev.deltalog.runtime;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.FunctionCall;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lists a snapshot's live files, optionally filtered. It is immutable: each method that refines it returns a new scan.
 */
public abstract class Scan {
    /** Only the library implements this class. */
    protected Scan() {}

    /**
     * Keeps only the files that may hold a matching row, going by partition values and statistics. Several filters are
     * joined by AND.
     *
     * <p>Integers and decimals compare exactly, and strings as UTF-8 bytes. {@code -0.0} equals {@code 0.0}, and NaN equals NaN.
     * It is an error to compare a string column with a number, or a {@code timestamp_ntz} column with a literal that has a zone.
     * Doubt keeps a file:
     *
     * <ul>
     *   <li>Malformed or contradictory statistics are ignored, and so are bounds from before a change of type that is no
     *       widening. A null count is used only if it is 0 or {@code numRecords}.
     *   <li>A string's maximum may be truncated, a timestamp's is raised by a millisecond, and a bound that may have passed
     *       through a double is widened by one part in 10<sup>15</sup>. A {@code float} column may match the rounded or the exact
     *       literal.
     *   <li>In a {@code CHAR(n)} column trailing spaces do not count, and {@code LIKE} sees the padded value. Apply the residual
     *       with the same padding.
     *   <li>Of collated strings, binaries, collections, variants and unknown types, only null counts are used. A comparison on a
     *       collated or floating-point partition column stays in the residual.
     * </ul>
     *
     * <p>A generated partition column prunes if its expression is the column itself, a cast to a date, {@code trunc} of a time,
     * {@code date_trunc}, {@code date_format}, {@code substring}, or {@code year} with the smaller units that follow without a
     * gap. A {@code substring} from the middle serves only equality. A malformed partition value in a filtered column fails the
     * scan.
     *
     * @throws dev.deltalog.model.DeltaLogException if a column is unknown, or a literal does not fit its column
     */
    public abstract Scan filter(Expression condition);

    /**
     * Lets filters skip by the maximum of a {@code float} or {@code double} column, as Delta Spark does. By default
     * {@code x > 100} keeps a file whatever its maximum, because NaN sorts highest and some writers leave it out. Call
     * this if all the table's writers log NaN, as Spark does, or if your engine does not count NaN as above a number.
     */
    public abstract Scan trustingFloatMaxima();

    /**
     * Gives the zone of the table's writers, which the log does not record. It holds for {@code timestamp} partition values and
     * literals without a zone, for functions such as {@code year} and for generated columns, so that they prune exactly. By
     * default a literal is in UTC, and the rest allow for any zone. With a wrong zone, files that hold matching rows are lost.
     */
    public abstract Scan inZone(ZoneId zone);

    /** Leaves the statistics out of the files, which is faster. A filter still uses them. */
    public abstract Scan withoutStats();

    /**
     * Cuts each file's statistics down to its row count, so that {@link AddFile#numLogicalRecords} works on files that are small
     * to keep and to send. Of this and {@link #withoutStats}, the later call counts.
     */
    public abstract Scan withRowCountsOnly();

    /**
     * Stops once the files are certain to hold this many rows that match the filter and are not deleted. A file whose count is
     * unknown, or whose rows may fail the residual, is given but not counted. The engine must still cut the rows to the limit.
     * The limit applies after all filters, whenever they were added, and the lowest of several counts.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public abstract Scan limit(long rows);

    /** The snapshot whose files this scans. */
    public abstract Snapshot getSnapshot();

    /** The zone that {@link #inZone} was given, if any. */
    public abstract Optional<ZoneId> getZone();

    /** The {@link #limit} to which the engine must cut the rows, if there is one. */
    public abstract Optional<Long> getLimit();

    /** The part of the filter that the engine must still apply to the rows of the files. Empty if all rows match. */
    public abstract Optional<Expression> residual();

    /**
     * The {@link #residual} with the schema's own names and with typed literals, to translate for an engine. The residual's own text
     * is Spark's SQL, and selects other rows elsewhere.
     */
    public abstract Optional<BoundPredicate> boundResidual();

    /** The calls in the filter that rule out no file, as a scan knows no such function, or none with such arguments. */
    public abstract List<FunctionCall> unknownCalls();

    /** Streams the files that pass the filter. The notes on {@link Snapshot#files} apply here too. */
    public abstract Stream<AddFile> files();

    /**
     * The partitions of those files, in the order of their values, with nulls first. Spellings of one value, such as {@code 7} and
     * {@code 007}, are one partition. A {@code timestamp} without a zone joins an instant only {@linkplain #inZone in a known zone}.
     * A table without partition columns has one, unless it is empty. After {@link #withoutStats}, no rows are counted.
     */
    public abstract Stream<PartitionSummary> partitions();

    /**
     * The first page of the files. Together, the pages give each file exactly once.
     *
     * @param maxFiles at least 1
     */
    public abstract ScanPage page(int maxFiles);

    /**
     * The page that follows the one that gave the token. The scan may be in any process, but must have the same table,
     * {@linkplain ScanPage#versionOf version}, filter and limit. The size may differ from page to page.
     *
     * <p>A token gives the same page again, and keeps working after an upgrade. A snapshot remembers the keys of its commits and
     * reads ahead, so later pages from one snapshot are cheap. A new snapshot reads the checkpoint's footers and the commits
     * again. Unlike {@link #files}, a page cannot go on from older log files if the checkpoint is damaged.
     *
     * @throws PageTokenException if the token is damaged or for another scan, or if the log files that it rests on are gone
     */
    public abstract ScanPage page(String token, int maxFiles);

    /** How many rows match the filter and are not deleted, if the log can tell exactly. */
    public Aggregate<Long> count() {
        return aggregate().count();
    }

    /** The column's lowest value in those rows, if the log can tell exactly. See {@link #aggregate}. */
    public Aggregate<Object> min(String column) {
        return aggregate(column).min(column);
    }

    /** The column's highest value in those rows, if the log can tell exactly. See {@link #aggregate}. */
    public Aggregate<Object> max(String column) {
        return aggregate(column).max(column);
    }

    /**
     * Finds the count, and the minimum and maximum of each column, in one pass over the log. A column is named as in a
     * predicate, such as {@code address.city}.
     *
     * <p>The count is in doubt if a file has no row count, or may hold rows that fail the residual. A file's minimum and maximum
     * are also in doubt:
     *
     * <ul>
     *   <li>for a data column, if the file has a deletion vector or wide bounds, or lacks a bound and is not all null;
     *   <li>for a string or timestamp data column, a decimal that may have been rounded, and a floating-point maximum without
     *       {@link #trustingFloatMaxima};
     *   <li>for a partition column, if the file has no row count, or the value is a collated string or a timestamp of unknown
     *       zone.
     * </ul>
     *
     * <p>Such a file matters only if its bound lies beyond the best certain value. Files without rows are ignored. Under a limit,
     * the count is at most the limit, and extremes are exact only if the limit is not reached.
     *
     * @throws dev.deltalog.runtime.expressions.ExpressionException if a column is unknown
     */
    public abstract Aggregates aggregate(String... columns);

    /**
     * What a worker needs to read the data files.
     *
     * @throws UnsupportedTableException if the table needs a reader feature that is unknown
     */
    public abstract ReadSpec readSpec();

    /**
     * Divides the same files into work units for a distributed engine. Each file is in exactly one split. Planning
     * reads the commits since the checkpoint, but not the checkpoint's file actions. So splits ignore a limit.
     */
    public abstract List<ScanSplit> splits();
}
