package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The maintenance jobs, as one library does them with its default settings. Each opens the table afresh. */
public interface Maintainer extends Operations {
    /** Gives the number of files that a full vacuum would delete. */
    long planVacuum(Path table);

    void restore(Path table, long version);

    void cloneTable(Path source, Path target);

    /** The directory is partitioned by {@code day DATE}. The table must get statistics. */
    void convert(Path directory);

    /** The number of live files and their total size, with a colon between. */
    String totals(Path table);

    void optimize(Path table);

    /** Rewrites the files that have deletion vectors. */
    void purge(Path table);

    /** Runs {@link RowDigest#sql} on the rows that match a predicate in SQL, and joins its two figures with a colon. */
    String query(Path table, String predicate);

    @Override
    default Work prepare(String operation, Run run) throws IOException {
        Path table = run.table();
        return switch (operation) {
            case "vacuum" -> {
                StoredTable.resetLog(table, StoredTable.FULL_VERSION);
                yield () -> run.answer(planVacuum(table));
            }
            case "restore" -> {
                StoredTable.resetLog(table, StoredTable.FULL_VERSION + 1);
                run.check(() -> run.answer(totals(table)));
                yield () -> restore(table, StoredTable.FULL_VERSION);
            }
            case "clone" -> {
                StoredTable.resetLog(table, StoredTable.FULL_VERSION);
                Path clone = run.emptyFolder().resolve("clone");
                run.check(() -> run.answer(totals(clone)));
                yield () -> cloneTable(table, clone);
            }
            case "convert" -> {
                Folders.delete(table.resolve("_delta_log"));
                run.check(() -> run.answer(totals(table)));
                yield () -> convert(table);
            }
            case "optimize" -> prepareRewrite(run, this::optimize);
            case "purge" -> prepareRewrite(run, this::purge);
            case "query" ->
                () -> run.answer(RowDigest.expect(table, RowDigest.SELECTED, query(table, "id < " + run.idLimit())));
            default -> throw new IllegalArgumentException("Unknown operation " + operation);
        };
    }

    /** The answer is the number of files that are left, and the digest of their rows. */
    private Work prepareRewrite(Run run, Consumer<Path> rewrite) throws IOException {
        Path copy = run.copy();
        run.check(() -> {
            String totals = totals(copy);
            if (totals.equals(totals(run.table()))) {
                throw new IllegalStateException("No file of " + run.table() + " was rewritten");
            }
            run.answer(
                    totals.split(":", -1)[0] + ":" + RowDigest.expect(run.table(), RowDigest.ALL, query(copy, "true")));
        });
        return () -> rewrite.accept(copy);
    }
}
