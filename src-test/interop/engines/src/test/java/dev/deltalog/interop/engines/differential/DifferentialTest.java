package dev.deltalog.interop.engines.differential;

import dev.deltalog.interop.engines.differential.ColumnSteps.AddColumn;
import dev.deltalog.interop.engines.differential.LogSteps.Checkpoint;
import dev.deltalog.interop.engines.differential.RowSteps.Append;
import dev.deltalog.interop.engines.differential.Trial.Checks;
import dev.deltalog.interop.engines.differential.Turn.Writer;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays random steps on one table for each seed, with Spark as the judge. docs/contributing.md says how to run more.
 *
 * <p>After each change, our files hold the model's rows, Kernel lists the same files, and Spark accepts the table as a writer.
 * After each refusal, Spark refuses too, or {@link Exemptions} has the reason. Every {@code deltalog.readEvery} of the
 * {@code deltalog.steps} steps, and after DuckDB has rewritten files, Spark reads the rows and the change feed, and DuckDB
 * must read the same rows. At the end, Spark alters, inserts and checkpoints. A
 * failure shrinks unless {@code deltalog.noShrink} is set. A new kind of step is a {@link Step} and a constant in
 * {@link StepKind}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DifferentialTest {
    private static final String SEEDS = System.getProperty("deltalog.seeds", "1-30");
    private static final int STEPS = Integer.getInteger("deltalog.steps", 25);
    private static final int READ_EVERY = Integer.getInteger("deltalog.readEvery", 11);
    private static final boolean SHRINK = !Boolean.getBoolean("deltalog.noShrink");

    private final Tally tally = new Tally();

    @TempDir
    Path folder;

    /** Reads a list such as {@code 1-200,314}. */
    static LongStream seeds() {
        return Stream.of(SEEDS.split(","))
                .map(range -> range.split("-"))
                .flatMapToLong(
                        ends -> LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void sparkAgrees(long seed) {
        Samples samples = new Samples(new SplittableRandom(seed));
        try (Trial trial = new Trial(folder, tally)) {
            try {
                play(trial, samples);
                System.out.printf(
                        "%tT seed %d agrees, %d steps so far%n",
                        LocalTime.now(ZoneOffset.UTC), seed, tally.get("steps"));
            } catch (Disagreement e) {
                String report =
                        "seed " + seed + ": " + (SHRINK ? Shrinker.report(folder, trial.turns(), e) : e.getMessage());
                System.out.println(report);
                throw new AssertionError(report, e);
            }
        }
    }

    private void play(Trial trial, Samples samples) {
        List<Step> ending =
                List.of(AddColumn.LAST, new Append(samples.freshIds(), 1, AddStyle.USUAL), new Checkpoint());
        for (int left = STEPS - ending.size() - 1; left >= 0 || trial.table().version() < 0; left--) {
            Turn turn =
                    new Turn(samples.oneIn(12) ? Writer.SPARK : Writer.DELTALOG, StepKind.next(samples, trial.table()));
            boolean read = left % READ_EVERY == 0 || turn.step() instanceof OptimizeRows;
            trial.play(turn, read ? Checks.ALL : Checks.QUICK);
        }
        ending.forEach(step -> trial.play(new Turn(Writer.SPARK, step), Checks.QUICK));
        tally.count("tables");
    }

    @AfterAll
    void report() {
        System.out.print(tally);
    }
}
