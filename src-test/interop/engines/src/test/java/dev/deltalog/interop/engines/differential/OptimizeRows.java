package dev.deltalog.interop.engines.differential;

import dev.deltalog.duckdb.Optimize;
import dev.deltalog.interop.engines.Spark;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;

/** Has DuckDB rewrite the files. Spark must then read the same rows, row ids, row commit versions and change feed. */
record OptimizeRows(boolean purge) implements Step {
    /** The job refuses a variant, and a type that no file can hold. */
    @Override
    public boolean fits(Table table) {
        return table.schema().getFields().stream()
                        .noneMatch(field ->
                                Readers.isRefusedByViews(field) || RowSteps.Register.hasNoParquetForm(field.getType()))
                && !planner(table).bins().isEmpty();
    }

    @Override
    public void run(Table table) {
        Optimize plan = Optimize.plan(planner(table));
        List<String> rowIds = rowIds(table);
        plan.apply();
        Table after = table.after(table.rows());
        Disagreement.check(
                "files are left to rewrite", List.of(), planner(after).bins());
        Disagreement.check("Spark reads other row ids", rowIds, rowIds(after));
    }

    /** Spark must then refuse whenever the library does. */
    @Override
    public Optional<String> sql(Table table) {
        return Optional.of("OPTIMIZE $t");
    }

    private RewritePlanner planner(Table table) {
        RewritePlanner planner = RewritePlanner.of(table.log().snapshot());
        return purge ? planner.purgingAll() : planner;
    }

    private static List<String> rowIds(Table table) {
        if (!table.isActive("rowTracking")) {
            return List.of();
        }
        // Spark's own column gives way to one of the table's.
        String metadata = Column.ROOT.has("_metadata", table.schema()) ? "__metadata" : "_metadata";
        return Spark.rows(
                        table.root(), "SELECT id, M.row_id, M.row_commit_version FROM $t".replace("M.", metadata + "."))
                .stream()
                .map(Row::toString)
                .sorted()
                .toList();
    }
}
