package dev.deltalog.interop.engines.differential;

import dev.deltalog.interop.engines.Kernel;
import dev.deltalog.interop.engines.SharedTable;
import dev.deltalog.interop.engines.Spark;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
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
