package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our symlink manifests against those of Spark's GENERATE. */
class ManifestsOnSparkTest {
    @TempDir
    Path folder;

    @Test
    void manifestsEqualSparksWithAwkwardPartitionValues() throws IOException {
        Twins twins = Twins.writtenBySpark(folder, """
                CREATE TABLE $t USING delta PARTITIONED BY (`_z:one`, at, ratio) AS
                SELECT id, element_at(array('a b+c', '50%41', '"#*/:=?{[]^}<>|~', concat('x', chr(10), chr(39), chr(92), chr(127)),
                    NULL, '..', 'gone'), int(id % 7) + 1) AS `_z:one`,
                  if(id % 7 = 1, NULL, timestamp'2025-02-19 12:30:00.5') AS at,
                  double(element_at(array('NaN', '-Infinity', '1e-9'), int(id % 7 % 3) + 1)) AS ratio
                FROM range(0, 14, 1, 2)""");
        DeltaLog log = twins.log();
        log.snapshot()
                .newTransaction()
                .setProperty("delta.compatibility.symlinkFormatManifest.enabled", "true")
                .commit("SET TBLPROPERTIES");
        twins.runOnSparks("GENERATE symlink_format_manifest FOR TABLE $t");
        assertThat(manifests(twins.ours())).hasSize(7).isEqualTo(manifests(twins.sparks()));

        // Each partition loses a file, and one loses both.
        Transaction delete = log.snapshot().newTransaction();
        try (Stream<AddFile> files = log.snapshot().files()) {
            files.filter(file -> file.getPath().contains("part-00001")
                            || file.getPath().contains("gone"))
                    .forEach(file -> delete.remove(file.remove(System.currentTimeMillis())));
        }
        assertThat(delete.commit("DELETE").getManifestFailure()).isEmpty();
        Map<String, List<String>> ours = manifests(twins.ours());
        Spark.rows(twins.ours(), "GENERATE symlink_format_manifest FOR TABLE $t");
        assertThat(ours).hasSize(6).isEqualTo(manifests(twins.ours()));
        assertThat(LogVerification.of(log).getProblems()).isEmpty();
    }

    /** The sorted lines of each manifest, without the table's root. */
    private static Map<String, List<String>> manifests(Path root) throws IOException {
        Map<String, List<String>> manifests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root.resolve("_symlink_format_manifest"))) {
            for (Path file : files.filter(file -> file.endsWith("manifest")).toList()) {
                manifests.put(
                        root.relativize(file).toString(),
                        Stream.of(Files.readString(file)
                                        .replace(root.toString(), "ROOT")
                                        .split("\n", -1))
                                .sorted()
                                .toList());
            }
        }
        return manifests;
    }
}
