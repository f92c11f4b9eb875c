package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a user's query out of DuckDB, as values for {@link RowValues}. */
final class QueryRows implements AutoCloseable {
    /** In the name of a type: quoted text, or a type that the driver cannot be trusted with. A field's name is followed by a space. */
    private static final Pattern INEXACT = Pattern.compile(
            "\"[^\"]*\"|'[^']*'"
                    + "|(?<=^|[ (])(?:(?<date>DATE|TIMESTAMP(?:_[MN]?S| WITH TIME ZONE)?)|(?<text>TIME(?:_NS| WITH TIME ZONE)?|JSON|VARIANT))(?=[,)\\[]|$)");

    /** Quoted text, the start of a struct whose fields have no names, or punctuation. */
    private static final Pattern NESTING =
            Pattern.compile("\"[^\"]*\"|'[^']*'|STRUCT\\((?=\\w+(?: WITH TIME ZONE)?[,()\\[])|[()]|, ");

    private static final Pattern NUMBER =
            Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\(.*\\)");

    private final Connection connection;
    private final List<String> names = new ArrayList<>();
    private final List<String> types = new ArrayList<>();
    private final String select;

    /** Finds the mistakes that show before any row is read. */
    QueryRows(Connection connection, String query) throws SQLException {
        this.connection = connection;
        // This function takes nothing but one SELECT, and gives each of several columns of one name a number.
        String source = " FROM query('" + query.replace("'", "''") + "')";
        StringJoiner values = new StringJoiner(", ", "SELECT ", source);
        try (PreparedStatement plain = connection.prepareStatement("SELECT *" + source)) {
            ResultSetMetaData columns = plain.getMetaData();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                String type = columns.getColumnTypeName(column);
                String exact = exactly(withFieldNames(type));
                names.add(columns.getColumnLabel(column));
                types.add(type);
                values.add("#" + column + (exact.equals(type) ? "" : "::" + exact));
            }
        }
        this.select = values.toString();
        run("SET jdbc_stream_results = true");
        run("BEGIN");
    }

    /**
     * The driver takes timestamps through the JVM's zone and the Julian calendar, which moves some. So they travel as text, at any
     * depth, and the type JSON tells them from strings.
     */
    private static String exactly(String type) {
        Matcher parts = INEXACT.matcher(type);
        return parts.replaceAll(part -> parts.group("date") != null
                ? "JSON"
                : parts.group("text") != null ? "VARCHAR" : Matcher.quoteReplacement(part.group()));
    }

    /** A tuple such as {@code (a, b)} has a type that cannot be written in a cast. Its fields get Spark's names. */
    private static String withFieldNames(String type) {
        // For each open bracket, the fields of a tuple so far, or 0.
        Deque<Integer> open = new ArrayDeque<>();
        return NESTING.matcher(type).replaceAll(match -> {
            String part = match.group();
            if (part.equals(")")) {
                open.pop();
            } else if (part.equals("(")) {
                open.push(0);
            } else if (part.equals("STRUCT(") || (part.equals(", ") && open.getFirst() > 0)) {
                open.push(part.equals(", ") ? open.pop() + 1 : 1);
                return part + "col" + open.getFirst() + " ";
            }
            return Matcher.quoteReplacement(part);
        });
    }

    List<String> names() {
        return names;
    }

    boolean isNumber(int column) {
        return NUMBER.matcher(types.get(column)).matches();
    }

    /** Runs the query, and gives the number of its rows. */
    long forEach(Consumer<List<@Nullable Object>> action) throws SQLException {
        long count = 0;
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(select)) {
            for (; result.next(); count++) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= names.size(); column++) {
                    row.add(result.getObject(column));
                }
                action.accept(row);
            }
        }
        checkIsWhole();
        return count;
    }

    /**
     * The driver ends a stream that fails after its first rows as if it were complete. Only the aborted transaction shows it, and
     * a second run that keeps no rows gives the cause.
     */
    private void checkIsWhole() throws SQLException {
        try {
            run("SELECT 1");
        } catch (SQLException aborted) {
            run("ROLLBACK");
            run("BEGIN");
            run("EXPLAIN ANALYZE " + select);
            throw new DeltaLogException(
                    "The query failed before its last row, but not on a second try. Run it again", aborted);
        }
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        run("ROLLBACK");
    }
}
