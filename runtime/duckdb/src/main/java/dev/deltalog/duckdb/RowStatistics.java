package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.StatisticsReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Computes from the rows the statistics that footers cannot give. */
public final class RowStatistics {
    private RowStatistics() {}

    /** As {@link Analyze#plan(DeltaLog)}, but making the plan also reads the rows of each file that still lacks a statistic. */
    public static Analyze plan(DeltaLog log) {
        return Analyze.plan(log, Reader::new);
    }

    private static final class Reader implements StatisticsReader {
        /** This bounds what is fetched from another store at a time. */
        private static final long BYTES_PER_QUERY = 1L << 30;

        private final RowForm form;
        private final List<StructField> columns;
        private final RowQueries rows;
        private final ColumnStatistics statistics;
        private final Database database;

        Reader(Snapshot snapshot) {
            ReadSpec spec = new ReadSpec(snapshot.getTableRoot(), snapshot.getProtocol(), snapshot.getMetadata());
            this.form = RowForm.ofFiles(spec);
            this.columns = form.fieldsOf(spec.getDataSchema()).toList();
            this.rows = new RowQueries(snapshot, spec, /* knowsZone= */ false, Long.MAX_VALUE);
            this.statistics = new ColumnStatistics(snapshot, spec, rows);
            this.database = Database.forJob(Optimize.DEFAULT_MEMORY_LIMIT);
        }

        @Override
        public List<FileStatistics> read(List<AddFile> files) {
            Map<String, FileStatistics> byPath = new HashMap<>();
            List<AddFile> round = new ArrayList<>();
            long bytes = 0;
            for (AddFile file : files) {
                if (bytes + file.getSize() > BYTES_PER_QUERY) {
                    readInto(byPath, round);
                    round.clear();
                    bytes = 0;
                }
                round.add(file);
                bytes += file.getSize();
            }
            readInto(byPath, round);
            return files.stream()
                    .map(file -> byPath.getOrDefault(file.getPath(), statistics.ofNoRows()))
                    .toList();
        }

        private void readInto(Map<String, FileStatistics> byPath, List<AddFile> files) {
            database.work(
                            BYTES_PER_QUERY,
                            workspace -> workspace.select("SELECT " + statistics.aggregates() + ", #1 FROM ("
                                    + rows.all(files, this::columnsOf, workspace) + ") GROUP BY #1"))
                    .forEach(row -> byPath.put(String.valueOf(row.get(row.size() - 1)), statistics.read(row)));
        }

        private List<String> columnsOf(LayoutGroup group) {
            return Stream.concat(
                            Stream.of(group.perFile(AddFile::getPath, PrimitiveType.STRING)),
                            columns.stream().map(field -> rows.column(group, field, form)))
                    .toList();
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
