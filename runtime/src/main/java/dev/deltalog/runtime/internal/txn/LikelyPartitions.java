package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.expressions.Term;
import dev.deltalog.runtime.internal.footer.HivePartitions;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the live files behind some actions should be. It is a guess that saves reading: what is not there may be elsewhere. */
public final class LikelyPartitions {
    /** With more, most of a checkpoint is read anyway. */
    private static final int MAX_PARTITIONS = 1000;

    private final TableState state;
    private final List<TableColumn> columns;
    private final Set<Expression> partitions = new LinkedHashSet<>();
    private boolean hasUnplacedFile;

    public LikelyPartitions(TableState state) {
        this.state = state;
        this.columns = TableLayout.of(state.protocol(), state.metadata()).partitionColumns();
    }

    /** A remove that gives only a path is placed by the names of its directories. */
    public void add(String path, @Nullable StringMap partitionValues) {
        if (hasUnplacedFile) {
            return;
        }
        List<Expression> tests = new ArrayList<>();
        for (TableColumn column : columns) {
            String text = partitionValues != null
                    ? PartitionText.lookUp(partitionValues, column)
                    : HivePartitions.valueIn(PercentCoding.decode(path), column).orElse(null);
            Object value = text == null ? null : TypedValues.parse(text, column.type());
            Term term = Expressions.column(column.logicalPath().get(0));
            if (value != null) {
                tests.add(term.eq(value));
            } else if (text == null && partitionValues != null) {
                tests.add(term.isNull());
            }
        }
        partitions.add(Expressions.and(tests));
        hasUnplacedFile = tests.isEmpty() || partitions.size() > MAX_PARTITIONS;
    }

    /** Empty if a file may be anywhere. */
    public Optional<FileFilter> filter() {
        return hasUnplacedFile
                ? Optional.empty()
                : Optional.of(FileFilter.of(Expressions.or(partitions), state.protocol(), state.metadata()));
    }
}
