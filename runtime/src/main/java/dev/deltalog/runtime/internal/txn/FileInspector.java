package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.ParsedStats;
import dev.deltalog.runtime.internal.stats.StatsReader;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the statistics of adds for the rules. */
public final class FileInspector {
    private final List<TableColumn> columns;
    private final List<SchemaField> fields;
    private final StatsReader reader;

    public FileInspector(TableDefinition table) {
        this.columns =
                new TableLayout(table.schema(), table.metadata().getPartitionColumns(), table.isMapped()).leafColumns();
        this.fields = columns.stream()
                .map(column -> table.atPhysicalPath(column.physicalPath()).orElseThrow())
                .toList();
        this.reader = new StatsReader(columns);
    }

    /** A file that a restore or a clone takes was accepted once, so only its row count is read. */
    static InspectedFile inherited(AddFile add) {
        return new InspectedFile(add, false, true, add.numPhysicalRecords(), false, List.of(), Set.of());
    }

    public InspectedFile inspect(AddFile add, boolean isNew) {
        Set<List<String>> unknownColumns = new LinkedHashSet<>();
        ParsedStats stats;
        try {
            stats = reader.read(add.getStats().orElse("{}"), unknownColumns);
        } catch (IOException malformed) {
            return new InspectedFile(add, isNew, false, Optional.empty(), false, List.of(), Set.of());
        }
        List<InspectedFile.ColumnStats> described = new ArrayList<>();
        for (int slot = 0; slot < columns.size(); slot++) {
            if (stats.min(slot) != null || stats.max(slot) != null || stats.nullCount(slot) != FileStats.UNKNOWN) {
                described.add(new InspectedFile.ColumnStats(
                        fields.get(slot),
                        typed(stats.min(slot), slot),
                        typed(stats.max(slot), slot),
                        count(stats.nullCount(slot))));
            }
        }
        return new InspectedFile(
                add, isNew, true, count(stats.numRecords()), stats.declaresWideBounds(), described, unknownColumns);
    }

    private @Nullable Object typed(@Nullable Object bound, int slot) {
        return bound == null
                ? null
                : TypedValues.convert(bound, columns.get(slot).type());
    }

    private static Optional<Long> count(long count) {
        return count == FileStats.UNKNOWN ? Optional.empty() : Optional.of(count);
    }
}
