package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.datafiles.FileLayout;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Files of one layout, which one {@code SELECT} reads. It gives expressions for the columns, and then the query that has them. */
final class LayoutGroup {
    static final String ROW_INDEX = "file_row_number";

    private final FileLayout layout;
    private final List<AddFile> files;
    private final Map<String, Integer> positions = new HashMap<>();

    /** The values that differ by file, as text. A table that is joined to the rows holds them. */
    private final List<List<@Nullable String>> lookUps = new ArrayList<>();

    LayoutGroup(FileLayout layout, List<AddFile> files) {
        this.layout = layout;
        this.files = files;
        layout.getStoredNames().forEach(name -> positions.put(name, positions.size()));
    }

    List<AddFile> files() {
        return files;
    }

    /** A column that comes from the files, in its present type. */
    String column(StructField field, RowForm form) {
        ColumnConversion conversion = new ColumnConversion(field.getName(), form, layout.hasLegacyCalendar());
        return layout.getColumns()
                .field(field.getName())
                .map(held -> conversion.convert(stored(held), held.getType(), field.declaredType(), 0))
                .orElseGet(() -> conversion.convert("NULL", null, field.declaredType(), 0));
    }

    /** Columns go by position, since a file's own may be named like DuckDB's virtual ones. */
    private String stored(StructField held) {
        String column = "column" + positions.get(held.physicalName());
        // DuckDB believes every footer. It pushes no filter through an expression that may fail, and knows no bounds of
        // it.
        return layout.hasDoubtfulStatistics() ? Sql.choice(ROW_INDEX + " < 0", Sql.failure("never"), column) : column;
    }

    /** A value that all the rows of a file share. */
    String perFile(Function<AddFile, @Nullable Object> valueOf, DataType type) {
        List<@Nullable String> texts = new ArrayList<>();
        for (AddFile file : files) {
            Object value = valueOf.apply(file);
            texts.add(value == null ? null : Scalars.toText(value));
        }
        if (new HashSet<>(texts).size() <= 1) {
            return Scalars.literal(files.isEmpty() ? null : valueOf.apply(files.get(0)), type);
        }
        lookUps.add(texts);
        return Scalars.fromText("value" + (lookUps.size() - 1), type);
    }

    /** @param vectors null to read the deleted rows too */
    String select(
            List<String> columns,
            Function<AddFile, Path> pathOf,
            @Nullable Function<AddFile, RowIndexes> vectors,
            Workspace workspace)
            throws SQLException {
        StringBuilder sql = new StringBuilder("SELECT " + String.join(", ", columns) + " FROM read_parquet([")
                .append(Sql.list(files.stream().map(pathOf).map(Sql::pathToRead)))
                .append("], hive_partitioning = false, binary_as_string = false, can_have_nan = true) AS stored(")
                .append(Sql.list(
                        IntStream.range(0, layout.getStoredNames().size()).mapToObj(i -> "column" + i)))
                .append(")");
        if (!lookUps.isEmpty()) {
            sql.append(" JOIN ").append(lookUpTable(workspace)).append(" AS look_up ON look_up.file = file_index");
        }
        if (vectors != null) {
            sql.append(" LEFT JOIN ")
                    .append(vectorTable(vectors, workspace))
                    .append(" AS deleted ON deleted.file = file_index AND deleted.word = " + ROW_INDEX + " >> 6")
                    .append(" WHERE coalesce((deleted.bits >> (" + ROW_INDEX + " & 63)) & 1, 0) = 0");
        }
        return sql.toString();
    }

    private String lookUpTable(Workspace workspace) throws SQLException {
        String table = workspace.createTable("(file UBIGINT, "
                + Sql.list(IntStream.range(0, lookUps.size()).mapToObj(i -> "value" + i + " VARCHAR")) + ")");
        try (DuckDBAppender rows = workspace.appendTo(table)) {
            for (int file = 0; file < files.size(); file++) {
                rows.beginRow().append((long) file);
                for (List<@Nullable String> values : lookUps) {
                    rows.append(values.get(file));
                }
                rows.endRow();
            }
        }
        return table;
    }

    /** A row for each 64 positions of which any is deleted. That is small for sparse and for dense vectors. */
    private String vectorTable(Function<AddFile, RowIndexes> vectors, Workspace workspace) throws SQLException {
        String table = workspace.createTable("(file UBIGINT, word BIGINT, bits BIGINT)");
        try (DuckDBAppender rows = workspace.appendTo(table)) {
            for (int file = 0; file < files.size(); file++) {
                PrimitiveIterator.OfLong deleted =
                        vectors.apply(files.get(file)).stream().iterator();
                long next = deleted.hasNext() ? deleted.nextLong() : -1;
                while (next >= 0) {
                    long word = next >> 6;
                    long bits = 0;
                    for (; next >> 6 == word; next = deleted.hasNext() ? deleted.nextLong() : -1) {
                        bits |= 1L << next;
                    }
                    rows.beginRow()
                            .append((long) file)
                            .append(word)
                            .append(bits)
                            .endRow();
                }
            }
        }
        return table;
    }
}
