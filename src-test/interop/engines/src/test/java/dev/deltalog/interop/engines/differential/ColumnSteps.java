package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.List;
import java.util.Optional;

/** The steps that change one column. */
final class ColumnSteps {
    private ColumnSteps() {}

    /** A change of a column that exists. */
    private interface Edit extends Step {
        Column column();

        /** What takes the field's place. */
        List<StructField> edit(StructField field);

        /** What follows {@code ALTER TABLE $t}. */
        String clause();

        @Override
        default boolean fits(Table table) {
            return column().isFieldIn(table.schema());
        }

        @Override
        default void run(Table table) {
            table.alter(
                    "CHANGE COLUMN",
                    transaction -> transaction.updateSchema(column().edit(table.schema(), this::edit)));
        }

        @Override
        default Optional<String> sql(Table table) {
            return Optional.of("ALTER TABLE $t " + clause());
        }
    }

    record AddColumn(Column parent, StructField field) implements Step {
        /** The column that Spark adds to each table at the end, to show that it can alter it. */
        static final AddColumn LAST = new AddColumn(Column.ROOT, StructField.of("added_last", PrimitiveType.STRING));

        @Override
        public boolean fits(Table table) {
            return parent.isStructIn(table.schema()) && !parent.has(field.getName(), table.schema());
        }

        @Override
        public void run(Table table) {
            StructType schema = parent.equals(Column.ROOT)
                    ? table.schema().add(field)
                    : parent.edit(
                            table.schema(),
                            struct -> List.of(struct.withType(((StructType) struct.getType()).add(field))));
            table.alter("ADD COLUMNS", transaction -> transaction.updateSchema(schema));
        }

        @Override
        public Optional<String> sql(Table table) {
            return Optional.of(field)
                    .filter(Sql::canDefine)
                    .map(added ->
                            "ALTER TABLE $t ADD COLUMN " + parent.child(added.getName()) + " " + Sql.definition(added));
        }

        @Override
        public boolean isRoutine(Table table) {
            return equals(LAST) && SparkLimits.canAlter(table);
        }
    }

    record DropColumn(Column column) implements Edit {
        @Override
        public List<StructField> edit(StructField field) {
            return List.of();
        }

        @Override
        public String clause() {
            return "DROP COLUMN " + column;
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().dropping(column);
        }
    }

    record RenameColumn(Column column, String name) implements Edit {
        @Override
        public boolean fits(Table table) {
            return Edit.super.fits(table)
                    && (name.equalsIgnoreCase(column.name()) || !column.parent().has(name, table.schema()));
        }

        @Override
        public List<StructField> edit(StructField field) {
            return List.of(field.withName(name));
        }

        @Override
        public String clause() {
            return "RENAME COLUMN " + column + " TO " + Sql.name(name);
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().renaming(column, name);
        }
    }

    record ChangeType(Column column, DataType type) implements Edit {
        @Override
        public boolean fits(Table table) {
            return column.in(table.schema()).isPresent();
        }

        @Override
        public List<StructField> edit(StructField field) {
            return List.of(field.withType(type));
        }

        @Override
        public String clause() {
            return "ALTER COLUMN " + column + " TYPE " + Sql.type(type);
        }
    }

    record SetNullable(Column column, boolean nullable) implements Edit {
        @Override
        public List<StructField> edit(StructField field) {
            return List.of(field.withNullable(nullable));
        }

        @Override
        public String clause() {
            return "ALTER COLUMN " + column + (nullable ? " DROP" : " SET") + " NOT NULL";
        }
    }

    record SetDefault(Column column, String expression) implements Edit {
        @Override
        public List<StructField> edit(StructField field) {
            return List.of(field.withMetadata(Sql.DEFAULT, JsonValue.of(expression)));
        }

        @Override
        public String clause() {
            return "ALTER COLUMN " + column + " SET DEFAULT " + expression;
        }
    }
}
