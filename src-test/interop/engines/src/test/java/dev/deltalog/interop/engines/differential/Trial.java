package dev.deltalog.interop.engines.differential;

import dev.deltalog.interop.engines.Spark;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.UnsupportedTableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** One table, on which deltalog and Spark take turns. A turn that goes wrong throws a {@link Disagreement}. */
final class Trial implements AutoCloseable {
    /** How much is compared at a turn. */
    enum Checks {
        /** Nothing, so that a replay reaches its last turn quickly. */
        NONE,
        /** A refusal, the list of files and the metadata. */
        QUICK,
        /** Also the rows and the change feed, which take Spark ten times as long. */
        ALL
    }

    private final Path folder;
    private final Tally tally;
    private final List<Turn> turns = new ArrayList<>();
    private Table table;

    Trial(Path parent, Tally tally) {
        this.folder = parent.resolve(UUID.randomUUID().toString());
        this.tally = tally;
        this.table = Table.at(folder.resolve("table"));
    }

    Table table() {
        return table;
    }

    List<Turn> turns() {
        return List.copyOf(turns);
    }

    /** Plays a turn, unless the table lacks what its step names. */
    void play(Turn turn, Checks checks) {
        Step step = turn.step();
        if (!(step instanceof TableSteps.Define) && !(table.version() >= 0 && step.fits(table))) {
            return;
        }
        turns.add(turn);
        tally.count("steps");
        try {
            boolean made = (turn.writer() == Turn.Writer.SPARK && bySpark(step)) || byDeltalog(step, checks);
            if (checks != Checks.NONE && made) {
                Readers.checkFiles(table, tally);
                Readers.checkMetadata(table, tally);
            }
            if (checks == Checks.ALL && table.version() >= 0) {
                Readers.checkRows(table, tally);
                Readers.checkChanges(table, tally);
                Readers.checkViews(table, tally);
            }
        } catch (Disagreement e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Disagreement("deltalog fails", e);
        }
    }

    /** Spark makes only changes that we accept on a twin. It leaves to us those that it refuses, unless they are routine. */
    private boolean bySpark(Step step) {
        Optional<String> statement = step.sql(table);
        if (statement.isEmpty() || ourRefusal(step, table.twin()).isPresent()) {
            return false;
        }
        Rows expected = step.expected(table);
        Optional<Throwable> refusal = sparksRefusal(statement.get(), table);
        if (refusal.isEmpty()) {
            table = table.after(expected);
            tally.count("made by Spark: " + name(step));
        } else if (step.isRoutine(table)) {
            throw new Disagreement("Spark cannot " + name(step), refusal.get());
        }
        return refusal.isEmpty();
    }

    private boolean byDeltalog(Step step, Checks checks) {
        Rows expected = step.expected(table);
        Optional<RuntimeException> refusal = ourRefusal(step, table);
        tally.count((refusal.isPresent() ? "refused by deltalog: " : "made by deltalog: ") + name(step));
        if (refusal.isEmpty()) {
            table = table.after(expected);
        } else if (checks != Checks.NONE) {
            step.sql(table).ifPresent(statement -> checkRefusal(refusal.get(), statement));
        }
        return refusal.isEmpty();
    }

    private void checkRefusal(RuntimeException refusal, String statement) {
        Optional<Throwable> sparks = sparksRefusal(statement, table.twin());
        if (sparks.isPresent()) {
            // These are counted apart, since a mistake in our SQL would pass for agreement.
            tally.count(
                    "refusals that Spark shares" + (sparks.get() instanceof ParseException ? ", while parsing" : ""));
            return;
        }
        String rule = Exemptions.find(refusal, statement)
                .orElseThrow(() -> new Disagreement(
                        "Spark accepts what we refuse [" + StringUtils.substringAfterLast(refusal.getMessage(), "["),
                        statement + "\n  " + refusal.getMessage()));
        tally.count("refusals that the manual explains: " + rule);
    }

    private static Optional<RuntimeException> ourRefusal(Step step, Table target) {
        try {
            step.run(target);
            return Optional.empty();
        } catch (InvalidCommitException | UnsupportedTableException | UnsupportedOperationException e) {
            return Optional.of(e);
        }
    }

    private static Optional<Throwable> sparksRefusal(String statement, Table target) {
        try {
            if (statement.equals(LogSteps.Checkpoint.STATEMENT)) {
                Spark.checkpoint(target.root());
            } else {
                Spark.rows(target.root(), statement);
            }
            return Optional.empty();
        } catch (Exception | AssertionError e) {
            return Optional.of(e);
        }
    }

    private static String name(Step step) {
        return step.getClass().getSimpleName();
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
