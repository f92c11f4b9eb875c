package dev.deltalog.suites.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.cli.internal.json.AddLineJson;
import dev.deltalog.cli.internal.json.AnalyzeLineJson;
import dev.deltalog.cli.internal.json.ChangesLineJson;
import dev.deltalog.cli.internal.json.CheckpointLineJson;
import dev.deltalog.cli.internal.json.CleanupLineJson;
import dev.deltalog.cli.internal.json.CloneLineJson;
import dev.deltalog.cli.internal.json.CommitLineJson;
import dev.deltalog.cli.internal.json.CompactLineJson;
import dev.deltalog.cli.internal.json.ConvertLineJson;
import dev.deltalog.cli.internal.json.DeletedLogJson;
import dev.deltalog.cli.internal.json.DescribeLineJson;
import dev.deltalog.cli.internal.json.DetailJson;
import dev.deltalog.cli.internal.json.DriftLineJson;
import dev.deltalog.cli.internal.json.DropFeatureLineJson;
import dev.deltalog.cli.internal.json.HistoryLineJson;
import dev.deltalog.cli.internal.json.MaintainLineJson;
import dev.deltalog.cli.internal.json.OptimizeLineJson;
import dev.deltalog.cli.internal.json.PartitionLineJson;
import dev.deltalog.cli.internal.json.ProblemLineJson;
import dev.deltalog.cli.internal.json.RepairLineJson;
import dev.deltalog.cli.internal.json.RestoreLineJson;
import dev.deltalog.cli.internal.json.RevertLineJson;
import dev.deltalog.cli.internal.json.StorageLineJson;
import dev.deltalog.cli.internal.json.TableLineJson;
import dev.deltalog.cli.internal.json.UpkeepJson;
import dev.deltalog.cli.internal.json.VacuumLineJson;
import dev.deltalog.cli.internal.json.VacuumListLineJson;
import dev.deltalog.suites.packaging.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual's table of {@code --json} keys to the schemas. */
class JsonKeysTest {
    static Set<Map.Entry<String, List<String>>> lines() {
        return Map.ofEntries(
                        Map.entry("add", AddLineJson.FIELDS),
                        Map.entry("changes", ChangesLineJson.FIELDS),
                        Map.entry("checkpoint", CheckpointLineJson.FIELDS),
                        Map.entry("cleanup", CleanupLineJson.FIELDS),
                        Map.entry("clone", CloneLineJson.FIELDS),
                        Map.entry("commit", CommitLineJson.FIELDS),
                        Map.entry("compact", CompactLineJson.FIELDS),
                        Map.entry("convert", ConvertLineJson.FIELDS),
                        Map.entry("describe", DescribeLineJson.FIELDS),
                        Map.entry("drift", DriftLineJson.FIELDS),
                        Map.entry("history", HistoryLineJson.FIELDS),
                        Map.entry("optimize", OptimizeLineJson.FIELDS),
                        Map.entry("partitions", PartitionLineJson.FIELDS),
                        Map.entry("repair", RepairLineJson.FIELDS),
                        Map.entry("restore", RestoreLineJson.FIELDS),
                        Map.entry("revert", RevertLineJson.FIELDS),
                        Map.entry("analyze", AnalyzeLineJson.FIELDS),
                        Map.entry("vacuum", VacuumLineJson.FIELDS),
                        Map.entry("maintain", MaintainLineJson.FIELDS),
                        Map.entry("storage", StorageLineJson.FIELDS),
                        Map.entry("tables", TableLineJson.FIELDS),
                        Map.entry("alter --drop-feature", DropFeatureLineJson.FIELDS),
                        Map.entry("describe --detail", DetailJson.FIELDS),
                        Map.entry("verify", ProblemLineJson.FIELDS),
                        Map.entry("vacuum --list", VacuumListLineJson.FIELDS))
                .entrySet();
    }

    @ParameterizedTest
    @MethodSource("lines")
    void theRowOfACommandNamesEveryKey(Map.Entry<String, List<String>> line) throws IOException {
        List<String> keys = line.getValue().stream().map(key -> "`" + key + "`").toList();
        assertThat(manual().lines().filter(row -> row.startsWith("| `" + line.getKey() + "`")))
                .anySatisfy(row -> assertThat(row).contains(keys));
    }

    @Test
    void theKeysOfTheUpkeepAreNamed() throws IOException {
        assertThat(manual())
                .contains(Stream.concat(UpkeepJson.FIELDS.stream(), DeletedLogJson.FIELDS.stream())
                        .map(key -> "`" + key + "`")
                        .toList());
    }

    private static String manual() throws IOException {
        return Files.readString(Checkout.ROOT.resolve("docs/command-line.md"));
    }
}
