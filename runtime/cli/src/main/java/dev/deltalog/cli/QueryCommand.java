package dev.deltalog.cli;

import dev.deltalog.duckdb.DuckDbTables;
import dev.deltalog.runtime.Scan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        header = "Run a SELECT on a table's rows, with DuckDB.",
        description =
                "The table is the view t. It has only the rows that match --where, which also skips files by the log. A WHERE in the query cannot do that."
                        + " With --json, each line is a row.",
        footer = {
            "  deltalog query /data/orders \"SELECT day, sum(amount) FROM t GROUP BY day\"",
            "  deltalog query /data/orders@v2 \"SELECT * FROM t\" --where \"id < 300\" --json"
        })
final class QueryCommand extends TravelCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Parameters(index = "1", paramLabel = "QUERY", description = "One SELECT, DESCRIBE or SUMMARIZE in DuckDB's SQL.")
    String query = "";

    @Mixin
    ScanOptions filter = new ScanOptions();

    @Option(
            names = "--temporary-space",
            order = 5,
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The most that files fetched from another store may take on local disk. The default is 10GB.")
    @Nullable
    Long temporarySpace;

    @Override
    void execute(Terminal terminal) {
        Scan scan = filter.narrow(snapshot(table).scan());
        try (Connection connection = DuckDbTables.connect();
                DuckDbTables tables = temporarySpace == null
                        ? DuckDbTables.of(connection)
                        : DuckDbTables.of(connection).temporarySpace(temporarySpace)) {
            tables.register("t", scan);
            try (QueryRows rows = prepare(connection)) {
                if (json) {
                    rows.forEach(row -> terminal.line(RowValues.jsonObject(rows.names(), row)));
                } else {
                    print(rows, terminal);
                }
            }
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        }
    }

    private QueryRows prepare(Connection connection) throws SQLException {
        try {
            return new QueryRows(connection, query);
        } catch (SQLException e) {
            String message = String.valueOf(e.getMessage());
            if (!message.matches("(?s)(Parser|Binder|Catalog) Error: .*")) {
                throw e;
            }
            // The rest lists every overload, or quotes the statement that the query is wrapped in.
            String mistake = message.split("\\R\\R|\\s*Candidate functions:", 2)[0]
                    .replaceAll("\\s*\\R\\s*", " ")
                    .replaceFirst("\\.$", "")
                    .replaceFirst("! Did you mean (.*)\\?$", ". The nearest is $1");
            throw wrongUsage(
                    message.startsWith("Catalog Error: Table with name")
                            ? mistake.replaceFirst("(?<=does not exist).*", "") + ". The table is called t"
                            : mistake + hint());
        }
    }

    /** For the habits of Spark's SQL. */
    private String hint() {
        if (query.contains("`")) {
            return ". In the query, a name goes in double quotes";
        }
        return query.matches("(?is).*\\b(version|timestamp)\\s+as\\s+of\\b.*")
                ? ". For an earlier version, write TABLE@v3"
                : "";
    }

    private static void print(QueryRows rows, Terminal terminal) throws SQLException {
        String[] titles = IntStream.range(0, rows.names().size())
                .mapToObj(column ->
                        (rows.isNumber(column) ? ">" : "<") + rows.names().get(column))
                .toArray(String[]::new);
        long count;
        try (TextTable text = new TextTable(terminal, titles)) {
            count = rows.forEach(
                    row -> text.row(row.stream().map(RowValues::text).toArray(String[]::new)));
        }
        if (count > 0) {
            terminal.blankLine();
        }
        terminal.line(Text.count(count, "row"));
    }
}
