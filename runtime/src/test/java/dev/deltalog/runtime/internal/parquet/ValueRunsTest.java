package dev.deltalog.runtime.internal.parquet;

import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.add;
import static dev.deltalog.runtime.internal.parquet.ParquetFixtures.drain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values are read a run at a time. Here runs end at nulls, other actions, pages, and rows that a filter drops. */
class ValueRunsTest {
    private static final int ROWS = 5000;
    private static final FileFilter FILTER = FileFilter.of(
            Expressions.parse("p = 'kept'"),
            Protocol.builder().minReaderVersion(1).minWriterVersion(2).build(),
            Metadata.builder()
                    .id("id")
                    .schemaString(
                            "{\"type\":\"struct\",\"fields\":[{\"name\":\"p\",\"type\":\"string\",\"nullable\":true,\"metadata\":{}}]}")
                    .partitionColumns(List.of("p"))
                    .build());

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 20, 21, 400, 401, 3000})
    void everyValueReachesItsRow(int meanRun) {
        Random random = new Random(meanRun);
        ForeignFile foreign = new ForeignFile("optional group add { " + ForeignFile.ADD_BASICS
                        + " optional binary stats (STRING); optional int64 baseRowId; }")
                .properties(settings ->
                        settings.withDictionaryEncoding(meanRun % 2 == 0).withPageRowCountLimit(300));
        List<NumberedAdd> all = new ArrayList<>();
        boolean[] has = {true, true, true, true};
        for (long row = 0; row < ROWS; row++) {
            for (int i = 0; i < has.length; i++) {
                has[i] ^= random.nextInt(meanRun) == 0;
            }
            if (!has[0]) {
                foreign.row();
                continue;
            }
            String partition = has[1] ? "kept" : "dropped";
            Group stored = foreign.add("file-" + row);
            stored.getGroup("partitionValues", 0).addGroup(0).append("key", "p").append("value", partition);
            AddFile.Builder expected = add("file-" + row).partitionValues(StringMap.of("p", partition));
            if (has[2]) {
                stored.append("stats", "{\"é\":" + row % 50 + "}");
                expected.stats("{\"é\":" + row % 50 + "}");
            }
            if (has[3]) {
                stored.append("baseRowId", row % 70);
                expected.baseRowId(row % 70);
            }
            all.add(new NumberedAdd(row, expected.build()));
        }
        ParquetLogFile file = foreign.open();
        int from = random.nextInt(ROWS / 2);

        assertThat(drain(file.numberedAdds(file.all(), null, true)))
                .isNotEmpty()
                .isEqualTo(all);
        assertThat(drain(file.numberedAdds(new RowRange(from, ROWS), FILTER, true)))
                .isEqualTo(all.stream()
                        .filter(add -> add.row() >= from && FILTER.mayMatch(add.add()))
                        .toList());
    }
}
