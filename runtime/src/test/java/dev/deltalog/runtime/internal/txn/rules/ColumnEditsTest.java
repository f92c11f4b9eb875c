package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.protocol.ColumnPaths;
import dev.deltalog.runtime.internal.protocol.SqlText;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnEditsTest {
    private static final StructField X = StructField.of("x", LONG);

    private TestTable table;

    @BeforeEach
    void createTable(@TempDir Path root) {
        table = new TestTable(root);
        table.begin()
                .addColumn(StructType.fromSql("`a.b` ARRAY<STRUCT<x: BIGINT, y: INT>>")
                        .getFields()
                        .get(0))
                .commit("CREATE TABLE");
    }

    @Test
    void editsNestedColumnsByPath() {
        table.begin()
                .setProperty("delta.columnMapping.mode", "name")
                .upgradeProtocol()
                .dropColumn("`a.b`.element.x")
                .renameColumn(" `a.b` . element.Y", "z.z")
                .addColumn("`a.b`.element", X)
                .commit("ALTER TABLE");
        assertThat(table.columnNamed("a.b").getType().toSql()).isEqualTo("ARRAY<STRUCT<`z.z`: INT, x: BIGINT>>");
    }

    @Test
    void refusesToReuseANameWithoutColumnMapping() {
        Transaction dropped = table.begin().dropColumn("`a.b`.element.x");
        assertThatThrownBy(() -> dropped.addColumn("`a.b`.element", X))
                .hasMessageContaining("would take the name and the values");
        assertThatThrownBy(() -> dropped.updateSchema(table.snapshot().getSchema()))
                .hasMessageContaining("would take the name and the values");
    }

    @Test
    void widensAndRelaxesThePartsOfArraysAndMaps() {
        DataType narrow = MapType.of(PrimitiveType.INTEGER, ArrayType.of(PrimitiveType.INTEGER, false), false);
        Transaction edited = table.begin()
                .addColumn(StructField.of("m", narrow))
                .alterColumnType("m.key", LONG)
                .alterColumnType("m.value.element", LONG);
        assertThat(edited.getMetadata().schema().field("m").map(StructField::getType))
                .contains(MapType.of(LONG, ArrayType.of(LONG, false), false));

        edited.dropNotNull("m.value").dropNotNull("m.value.element");
        assertThat(edited.getMetadata().schema().field("m").map(StructField::getType))
                .contains(MapType.of(LONG, ArrayType.of(LONG, true), true));
        assertThatThrownBy(() -> edited.dropNotNull("m.key")).hasMessageContaining("key of a map");
    }

    @Test
    void refusesAMalformedPath() {
        assertThatThrownBy(() -> table.begin().dropColumn("`a.b")).hasMessageContaining("is not a column's path");
    }

    @Test
    void predicatesTypesAndPathsAgreeOnNames() {
        String name = "cafe\u0301";
        assertThat(StructType.fromSql(name + " INT").fieldNames()).containsExactly(name);
        assertThat(Expressions.parse(name)).isEqualTo(Expressions.column(name));
        assertThat(ColumnPaths.parseList(name)).contains(List.of(List.of(name)));
        assertThat(new SqlText(name + " > 0").references().get(0).names()).containsExactly(name);
    }
}
