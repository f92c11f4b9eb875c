package dev.deltalog.runtime.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.files.LogFile.Encoding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.fs.Path;

class FileNamesPropertiesTest {
    private static final Path LOG = new Path("/t/_delta_log");

    /** The naming rules said a second way. Numbers in generated names are small, so overflow is left to examples. */
    private static final Map<Class<?>, String> RULES = Map.of(
            LogFile.Commit.class, "\\d+\\.json",
            LogFile.Checksum.class, "\\d+\\.crc",
            LogFile.Compaction.class, "\\d+\\.\\d+\\.compacted\\.json",
            LogFile.ClassicCheckpoint.class, "\\d+\\.checkpoint\\.parquet",
            LogFile.MultiPartCheckpoint.class, "\\d+\\.checkpoint\\.\\d+\\.\\d+\\.parquet",
            LogFile.V2Checkpoint.class, "\\d+\\.checkpoint\\.[^.]+\\.(json|parquet)");

    @Provide
    Arbitrary<LogFile.Versioned> versioned() {
        Arbitrary<Long> versions = Arbitraries.longs().between(0, Long.MAX_VALUE);
        Arbitrary<Integer> parts = Arbitraries.integers().greaterOrEqual(1);
        Arbitrary<String> uuids = Arbitraries.oneOf(
                Arbitraries.strings().withChars("0189af-:% é").ofMinLength(1).ofMaxLength(36),
                Arbitraries.of("checkpoint", "compacted", "json"));
        return Arbitraries.oneOf(List.<Arbitrary<? extends LogFile.Versioned>>of(
                versions.map(LogFile.Commit::new),
                versions.map(LogFile.Checksum::new),
                versions.map(LogFile.ClassicCheckpoint::new),
                Combinators.combine(versions, uuids).as(LogFile.StagedCommit::new),
                Combinators.combine(versions, versions)
                        .filter((a, b) -> !a.equals(b))
                        .as((a, b) -> new LogFile.Compaction(Math.min(a, b), Math.max(a, b))),
                Combinators.combine(versions, parts, parts)
                        .as((v, a, b) -> new LogFile.MultiPartCheckpoint(v, Math.min(a, b), Math.max(a, b))),
                Combinators.combine(versions, uuids, Arbitraries.of(Encoding.class))
                        .as(LogFile.V2Checkpoint::new)));
    }

    @Provide
    Arbitrary<LogFile> files() {
        return Arbitraries.oneOf(List.<Arbitrary<? extends LogFile>>of(
                versioned(),
                versioned()
                        .map(file -> new LogFile.Sidecar(FileNames.sidecarFile(LOG, file.getVersion(), 1, 2, "u")
                                .getName())),
                Arbitraries.just(new LogFile.LastCheckpoint())));
    }

    @Provide
    Arbitrary<String> nearNames() {
        return Arbitraries.of("", "0", "1", "007", "x", "json", "crc", "parquet", "checkpoint", "compacted")
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(pieces -> "1." + String.join(".", pieces));
    }

    @Property(seed = "1", tries = 600)
    void parsingUndoesFormatting(@ForAll("files") LogFile file) {
        assertThat(FileNames.parse(file.path(LOG))).isEqualTo(file).hasSameHashCodeAs(file);
    }

    @Property(seed = "2")
    void nameOrderIsVersionOrder(@ForAll("versioned") LogFile.Versioned a, @ForAll("versioned") LogFile.Versioned b) {
        int byVersion = Long.compare(firstVersion(a), firstVersion(b));
        if (byVersion != 0) {
            assertThat(Integer.signum(a.name().compareTo(b.name()))).isEqualTo(byVersion);
        }
        assertThat(a.name()).startsWith(FileNames.listingPrefix(firstVersion(a)));
    }

    private static long firstVersion(LogFile.Versioned file) {
        return file instanceof LogFile.Compaction compaction ? compaction.getStartVersion() : file.getVersion();
    }

    @Property(seed = "3")
    void noNameIsTwoKinds(@ForAll("files") LogFile file) {
        Path path = file.path(LOG);
        Stream<Boolean> answers = Stream.of(
                FileNames.isBackfilledDeltaFile(path),
                FileNames.isUnbackfilledDeltaFile(path),
                FileNames.isCompactedDeltaFile(path),
                FileNames.isChecksumFile(path),
                FileNames.isCheckpointFile(path));
        assertThat(answers.filter(yes -> yes)).hasSize(file instanceof LogFile.Versioned ? 1 : 0);
    }

    @Property(seed = "4", tries = 3000)
    void agreesWithTheRulesOnNearMisses(@ForAll("nearNames") String name) {
        List<Class<?>> matching = RULES.keySet().stream()
                .filter(kind -> name.matches(RULES.get(kind)))
                .toList();
        LogFile parsed = FileNames.parseName(name);
        if (parsed instanceof LogFile.Unknown) {
            // Only these two have a rule beyond their shape: the order of two numbers.
            assertThat(matching).isSubsetOf(LogFile.Compaction.class, LogFile.MultiPartCheckpoint.class);
        } else {
            assertThat(matching).containsExactly(parsed.getClass());
        }
    }

    @Property(seed = "5")
    void anyStringParsesOrIsDeclined(@ForAll String text) {
        for (String name : List.of(text, "7." + text, "7.checkpoint." + text, text + ".json")) {
            LogFile parsed = FileNames.parseName(name);
            assertThat(FileNames.parseName(parsed.name())).isEqualTo(parsed);
        }
    }

    @Property(seed = "6", tries = 50)
    void theLocaleDoesNotMatter(@ForAll("files") LogFile file) {
        String expected = file.name();
        Locale original = Locale.getDefault();
        try {
            for (String tag : List.of("ar-EG", "tr-TR", "th-TH-u-nu-thai")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(file.name()).isEqualTo(expected);
                assertThat(FileNames.parse(file.path(LOG))).isEqualTo(file);
            }
        } finally {
            Locale.setDefault(original);
        }
    }
}
