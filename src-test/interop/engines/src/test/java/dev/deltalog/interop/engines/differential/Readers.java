package dev.deltalog.interop.engines.differential;

import dev.deltalog.interop.engines.DuckDb;
import dev.deltalog.interop.engines.Kernel;
import dev.deltalog.interop.engines.SharedTable;
import dev.deltalog.interop.engines.Spark;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.expressions.Expressions;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;

/** Has each engine read a table, and throws a {@link Disagreement} if it does not find what it should. */
final class Readers {
    private Readers() {}

    /** The files that deltalog lists must hold the expected rows, and Kernel must list the same ones. */
    static void checkFiles(Table table, Tally tally) {
        DataFiles files = new DataFiles(table);
        Disagreement.check(
                "deltalog lists other rows",
                table.rows().ids(),
                table.files().stream()
                        .flatMap(file -> files.liveIds(file).stream())
                        .sorted()
                        .toList());
        List<String> listed;
        try {
            listed = Kernel.describeFiles(table.root());
        } catch (IOException | RuntimeException e) {
            if (!isUnknownToKernel(e)) {
                throw new Disagreement("Kernel cannot list the files", e);
            }
            tally.count("tables that Kernel does not support");
            return;
        }
        Disagreement.check("Kernel lists other files", SharedTable.describeFiles(table.log()), listed);
        tally.count("listings by Kernel");
    }

    /** Kernel lacks some features, and the types void and interval. */
    private static boolean isUnknownToKernel(Exception e) {
        return e instanceof UnsupportedTableFeatureException
                || String.valueOf(e.getMessage()).matches("(?is).*(unsupported|not a supported) Delta data type.*");
    }

    /** Has Spark check the protocol and the metadata as it does before it writes them. This starts no job, so it is quick. */
    static void checkMetadata(Table table, Tally tally) {
        if (!SparkLimits.canAlter(table)) {
            return;
        }
        try {
            Spark.validate(table.root());
        } catch (Exception | AssertionError e) {
            throw new Disagreement("Spark rejects the metadata", e);
        }
        tally.count("metadata validated by Spark");
    }

    /** One query reads all the rows, and those that pass a filter. */
    static void checkRows(Table table, Tally tally) {
        Rows rows = table.rows();
        List<String> expected = new ArrayList<>(labelled("all", rows));
        String query = "SELECT 'all', struct(*) FROM $t";
        if (!rows.ids().isEmpty()) {
            // Wrong statistics or partition values in any of these columns would lose the row.
            StructType schema = table.schema();
            Map<String, Object> sample = rows.byId().get(rows.byId().lastKey());
            List<Column> columns = Column.addressable(schema).stream()
                    .filter(column -> Values.isScalar(column.typeIn(schema)))
                    .toList();
            expected.addAll(labelled("filtered", rows.only(List.of(rows.byId().lastKey()))));
            query += columns.stream()
                    .map(column -> Sql.sameAs(sample, column, schema))
                    .collect(Collectors.joining(" AND ", " UNION ALL SELECT 'filtered', struct(*) FROM $t WHERE ", ""));
        }
        compare("rows", expected, table, query);
        tally.count("reads by Spark");
    }

    /** DuckDB must read the rows that Spark is held to, now and some versions ago, and those that Spark lets through a filter. */
    static void checkViews(Table table, Tally tally) {
        Scan scan = table.log().snapshot().scan();
        long older = Math.max(table.log().earliestVersion(), table.version() - 5);
        String filter = Filters.draw(table);
        List<Long> passing = Spark.rows(table.root(), "SELECT id FROM $t WHERE " + filter).stream()
                .map(row -> row.getLong(0))
                .toList();
        compareView("rows", table.rows(), scan);
        compareView(
                "older rows",
                table.history().get(older),
                table.log().snapshotAt(older).scan());
        compareView("rows where " + filter, table.rows().only(passing), scan.filter(Expressions.parse(filter)));
        tally.count("reads by DuckDB");
    }

    /** DuckDB has no struct without fields, and other variants than Spark. A query that leaves such a column out works. */
    static boolean isRefusedByViews(StructField column) {
        String type = column.getType().toJson();
        return type.contains("\"variant\"") || type.contains("\"fields\":[]");
    }

    private static void compareView(String what, Rows expected, Scan scan) {
        List<String> refused = scan.getSnapshot().getSchema().getFields().stream()
                .filter(Readers::isRefusedByViews)
                .map(StructField::getName)
                .toList();
        Rows rows = expected;
        for (String name : refused) {
            rows = rows.dropping(Column.ROOT.child(name));
        }
        Disagreement.check(
                "DuckDB reads other " + what,
                rows.list().stream().map(String::valueOf).sorted().toList(),
                DuckDb.rows(scan, column -> !refused.contains(column.name())).stream()
                        .map(row -> Values.fromSpark(row).toString())
                        .sorted()
                        .toList());
    }

    /** Reads the feed of the newest commit, and of those before it back to a change of metadata. */
    static void checkChanges(Table table, Tally tally) {
        long last = table.version();
        long first = last + 1;
        List<String> expected = new ArrayList<>();
        while (table.actions(first - 1).stream().noneMatch(Metadata.class::isInstance)) {
            first--;
            Rows before = table.history().get(first - 1);
            Rows after = table.history().get(first);
            expected.addAll(labelled(first + " insert", after.without(before.ids())));
            expected.addAll(labelled(first + " delete", before.without(after.ids())));
        }
        if (first <= last && table.isActive("changeDataFeed")) {
            compare(
                    "changes",
                    expected,
                    table,
                    "SELECT _commit_version || ' ' || _change_type,"
                            + " struct(* EXCEPT (_change_type, _commit_version, _commit_timestamp))"
                            + " FROM table_changes('$t', " + first + ")");
            tally.count("change feeds read by Spark");
        }
    }

    private static List<String> labelled(String label, Rows rows) {
        return rows.list().stream().map(row -> label + " " + row).toList();
    }

    private static void compare(String what, List<String> expected, Table table, String query) {
        List<Row> found;
        try {
            found = Spark.rows(table.root(), query);
        } catch (Exception | AssertionError e) {
            throw new Disagreement("Spark cannot read the " + what, e);
        }
        Disagreement.check(
                "Spark reads other " + what,
                expected.stream().sorted().toList(),
                found.stream()
                        .map(row -> row.getString(0) + " " + Values.fromSpark(row.get(1)))
                        .sorted()
                        .toList());
    }
}
