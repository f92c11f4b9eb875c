package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.clusterBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.constraint;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.rename;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.file;
import static dev.deltalog.runtime.internal.txn.rules.Samples.generated;
import static dev.deltalog.runtime.internal.txn.rules.Samples.inPartition;
import static dev.deltalog.runtime.internal.txn.rules.Samples.json;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withInvariant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever names a column follows its rename, and is dealt with when it is dropped. */
class RenameTest {
    private static final String STATS_COLUMNS = "delta.dataSkippingStatsColumns";

    private TestTable table;

    @BeforeEach
    void createMappedTable(@TempDir Path root) {
        table = new TestTable(root)
                .accepts(
                        MAPPED,
                        column("home", struct(field("city", STRING), field("zip", INTEGER))),
                        column("day", DATE),
                        column("items", ArrayType.of(struct(field("price", LONG)))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            N > 0 AND s != 'n'                 | n    | m    | m > 0 AND s != 'n'
            `n` > 0                            | n    | a b  | `a b` > 0
            n > 0                              | n    | a`b  | `a``b` > 0
            n > 0                              | n    | null | `null` > 0
            n > 0                              | n    | 2    | `2` > 0
            home.zip > 0 AND home.city != ''   | home | h    | h.zip > 0 AND h.city != ''
            home.zip > 0                       | zip  | a.b  | home.`a.b` > 0
            day(day) > extract(DAY FROM day)   | day  | d    | day(d) > extract(DAY FROM d)
            day + INTERVAL 1 DAY > day         | day  | d    | d + INTERVAL 1 DAY > d
            datediff(day, day) = 0             | day  | d    | datediff(d, d) = 0
            forall(items, i -> i.price > n)    | n    | m    | forall(items, i -> i.price > m)
            forall(items, i -> i.price > 0)    | items| all  | forall(all, i -> i.price > 0)
            n::string != ''                    | n    | m    | m::string != ''
            hash(struct(id AS a, n AS b)) != 0 | n    | m    | hash(struct(id AS a, m AS b)) != 0
            """)
    void aConstraintFollows(String sql, String from, String to, String expected) {
        table.accepts(constraint(sql), UPGRADE, give(FILE), met("checkConstraints"));

        table.accepts(rename(from, to));

        assertThat(table.properties()).containsEntry("delta.constraints.c", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            items[0].price > n              | price | cost
            items.price[0] > n              | price | cost
            forall(items, i -> i.price > n) | price | cost
            forall(items, i -> i.price > n) | n     | I
            """)
    void aRenameThatAConstraintCannotFollowIsRefused(String sql, String from, String to) {
        table.accepts(constraint(sql));

        table.refuses("constraint-columns", rename(from, to));
        table.refuses("constraint-columns", rename(Map.of(from, to, "items", "things")));
        table.refuses("constraint-columns", drop(from));
    }

    @Test
    void everythingFollowsTwoColumnsThatSwapNames() {
        table.accepts(
                constraint("id > n"),
                column(generated("sum", LONG, "id + 2 * n")),
                column(withInvariant("limit", LONG, "limit > n")),
                set(STATS_COLUMNS, "n,home.zip"),
                clusterBy("n"));
        table.accepts(give(file("a", "{'numRecords':0}")), met("checkConstraints", "generatedColumns", "invariants"));

        table.accepts(rename(Map.of("id", "n", "n", "id", "zip", "post code", "limit", "most")));

        assertThat(table.properties())
                .containsEntry("delta.constraints.c", "n > id")
                .containsEntry(STATS_COLUMNS, "id,home.`post code`");
        assertThat(table.columnNamed("sum").getMetadata().get("delta.generationExpression"))
                .contains(JsonValue.of("n + 2 * id"));
        assertThat(table.columnNamed("most")
                        .getMetadata()
                        .get("delta.invariants")
                        .flatMap(JsonValue::asString))
                .contains(json("{'expression':{'expression':'most > id'}}"));
        assertThat(table.snapshot().getDomainMetadata().get("delta.clustering").getConfiguration())
                .contains(table.columnNamed("id").physicalName());
    }

    @Test
    void aPartitionColumnWhoseNameAnotherTakesMustBeNamedAgain() {
        table.accepts(partitionBy("n"))
                .accepts(give(inPartition(table.columnNamed("n").physicalName(), "1")));

        Edit swap = rename(Map.of("id", "n", "n", "id"));

        table.refuses("partitioning-kept", swap);
        table.accepts(swap, partitionBy("id"));

        assertThat(table.snapshot().getMetadata().getPartitionColumns()).containsExactly("id");
    }

    @Test
    void aCollationFollows() {
        table.accepts(
                column(field("tags", ArrayType.of(STRING), "{'__COLLATIONS':{'tags.element':'spark.UTF8_LCASE'}}")),
                UPGRADE);

        table.accepts(rename("tags", "labels"));

        assertThat(table.columnNamed("labels").getMetadata().get("__COLLATIONS"))
                .contains(JsonValue.parse(json("{'labels.element':'spark.UTF8_LCASE'}")));
    }

    @Test
    void anExpressionThatTheCallerChangesIsLeftAlone() {
        table.accepts(constraint("n > 0"));

        table.accepts(rename("n", "m"), constraint("`m` > 1"));

        assertThat(table.properties()).containsEntry("delta.constraints.c", "`m` > 1");
    }

    @Test
    void aDroppedColumnLeavesTheStatisticsColumns() {
        table.accepts(set(STATS_COLUMNS, "n, home.zip, home.city, id"));

        assertThat(table.accepts(drop("n")).properties()).containsEntry(STATS_COLUMNS, "home.zip,home.city,id");
        assertThat(table.accepts(drop("home")).properties()).containsEntry(STATS_COLUMNS, "id");
        assertThat(table.accepts(drop("id")).properties()).doesNotContainKey(STATS_COLUMNS);
    }

    @Test
    void aStructCannotBeDroppedFromUnderAConstraintOrTheClustering() {
        table.accepts(constraint("home.zip > 0"), clusterBy("home.city"));

        table.refuses("constraint-columns", drop("home"));
        table.refuses("clustering-columns", drop("home"), unset("delta.constraints.c"));
        table.accepts(drop("home"), unset("delta.constraints.c"), clusterBy());
    }
}
