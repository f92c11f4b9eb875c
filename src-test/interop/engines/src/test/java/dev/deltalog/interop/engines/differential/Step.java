package dev.deltalog.interop.engines.differential;

import java.util.Optional;

/**
 * One change of a table, which deltalog or Spark can make. A step is a record of plain values, so that it can be printed
 * and played again. To add a kind, implement this and list it in {@link StepKind}.
 */
interface Step {
    /** Whether the table has the columns and rows that the step names. Shrinking takes some of them away. */
    default boolean fits(Table table) {
        return true;
    }

    /** Makes the change with deltalog, or throws its refusal. */
    void run(Table table);

    /** The same change in Spark's SQL, with {@code $t} for the table. Empty if SQL cannot say it. */
    default Optional<String> sql(Table table) {
        return Optional.empty();
    }

    /** The rows that the table should hold afterwards. This is asked before the change. */
    default Rows expected(Table table) {
        return table.rows();
    }

    /** Whether Spark must be able to make this change on any table on which deltalog can. */
    default boolean isRoutine(Table table) {
        return false;
    }
}
