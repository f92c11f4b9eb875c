package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.Aggregate;
import dev.deltalog.runtime.Aggregates;
import dev.deltalog.runtime.internal.skipping.Extreme;
import dev.deltalog.runtime.internal.snapshot.Aggregation;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The public face of an aggregation. */
public final class AggregatesImpl extends Aggregates {
    private final TableLayout layout;

    private final List<TableColumn> columns;

    private final Map<List<String>, Integer> slots = new HashMap<>();
    private final Aggregation found;

    public AggregatesImpl(TableLayout layout, List<TableColumn> columns, Aggregation found) {
        this.layout = layout;
        this.columns = columns;
        this.found = found;
        for (int slot = 0; slot < columns.size(); slot++) {
            slots.putIfAbsent(columns.get(slot).logicalPath(), slot);
        }
    }

    @Override
    public Aggregate<Long> count() {
        return new Aggregate<>(found.count(), found.countDoubt());
    }

    @Override
    public Aggregate<Object> min(String column) {
        return extreme(column, false);
    }

    @Override
    public Aggregate<Object> max(String column) {
        return extreme(column, true);
    }

    private Aggregate<Object> extreme(String name, boolean highest) {
        int slot = slots.getOrDefault(layout.require(TableLayout.pathOf(name)).logicalPath(), -1);
        if (slot < 0) {
            throw new IllegalArgumentException("The column " + name + " is not among those aggregated: " + columns);
        }
        Extreme extreme = found.extreme(slot, highest);
        String limitDoubt = found.limitDoubt();
        return new Aggregate<>(extreme.value(), limitDoubt != null ? limitDoubt : extreme.doubt());
    }
}
