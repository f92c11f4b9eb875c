package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryOptionsTest {
    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k=a%253Ab%20c/x.parquet",
                "k=a%3Ab c/x.parquet",
                "./k=a%3Ab c/x.parquet ",
                "x.parquet",
                "ROOT/k=a%3Ab c/x.parquet",
                "file://ROOT/k=a%3Ab c/x.parquet"
            })
    void findsAFileHoweverItIsNamed(String typed) {
        table.commit(5, sampleAddLine("k=a%253Ab%20c/x.parquet", ""), sampleAddLine("k=a%253Ab%20c/xx.parquet", ""));
        table.commit(6, sampleAddLine("other", ""));
        table.commit(7, "{'remove':{'path':'file:" + table + "/k=a%253Ab%20c/x.parquet','dataChange':true}}");
        String path = typed.replace("ROOT", table.toString());

        assertThat(Run.of("history", table, "--file", path, "--json").values("version"))
                .containsExactly("7", "5");
        assertThat(Run.of("history", table, "--file", path).output())
                .contains("removed", "added")
                .doesNotContain("xx.parquet");
    }

    @Test
    void saysWhenNoCommitNamesTheFile() {
        assertThat(Run.of("history", table, "--file", "none.parquet").errorWithStatus(0))
                .contains("adds or removes none.parquet");
    }

    @ParameterizedTest
    @CsvSource({"2h,1", "48H,2", "7d,2", "30 days ago,3", "yesterday,2", "10s,0"})
    void sinceTakesRelativeTimes(String since, int commits) {
        long version = 5;
        for (Duration age : List.of(Duration.ofDays(10), Duration.ofHours(23), Duration.ofHours(1))) {
            table.write(
                    TableFixture.name(version++, "json"),
                    "{'commitInfo':{'inCommitTimestamp':"
                            + Instant.now().minus(age).toEpochMilli() + "}}");
        }
        assertThat(Run.of("history", table, "--since", since, "--json").objects())
                .hasSize(commits);
    }
}
