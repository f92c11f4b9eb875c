package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The names that a vacuum leaves alone, at any depth. Below one that may be a former partition directory, it deletes only what the
 * log removed.
 *
 * @param visiblePrefixes the exceptions among the names that start with {@code _} or {@code .}
 */
record HiddenNames(List<String> visiblePrefixes, boolean hasIcebergMetadata) {
    static HiddenNames of(TableState state) {
        List<String> visible = new ArrayList<>(List.of("_change_data", "_delta_index"));
        for (TableColumn column :
                TableLayout.of(state.protocol(), state.metadata()).partitionColumns()) {
            visible.add(column.logicalPath().get(0) + "=");
            visible.add(column.physicalPath().get(0) + "=");
        }
        TableProperty formats = TableProperty.UNIVERSAL_FORMATS;
        return new HiddenNames(
                visible, formats.text(state.metadata()).orElse("").contains("iceberg"));
    }

    boolean hides(String name) {
        return (name.startsWith("_") || name.startsWith("."))
                ? visiblePrefixes.stream().noneMatch(name::startsWith)
                : hasIcebergMetadata && name.equals("metadata");
    }

    /** Whether a vacuum does not even look at it. A hidden name such as {@code _group=1} may be a former partition. */
    boolean skips(String name) {
        return hides(name) && !name.contains("=");
    }

    boolean skipsAnyPartOf(String path) {
        return Stream.of(path.split("/", -1)).anyMatch(this::skips);
    }

    boolean hidesAnyPartOf(String path) {
        return Stream.of(path.split("/", -1)).anyMatch(this::hides);
    }
}
