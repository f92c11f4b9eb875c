package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps that add and remove files. */
final class RowSteps {
    private RowSteps() {}

    /** Whether {@link Values} can fill every column that must not be null. */
    private static boolean canFill(StructType schema) {
        return Column.all(schema).stream()
                .map(column -> column.in(schema).orElseThrow())
                .allMatch(field -> field.isNullable() || Values.isStored(field.getType()));
    }

    record Append(long firstId, int count, AddStyle style) implements Step {
        @Override
        public boolean fits(Table table) {
            return canFill(table.schema());
        }

        @Override
        public void run(Table table) {
            Transaction transaction = table.transaction();
            new DataFiles(table).write(rows(table)).forEach(add -> transaction.add(style.apply(table, add)));
            transaction.commit("WRITE");
        }

        @Override
        public Optional<String> sql(Table table) {
            return Optional.of("INSERT INTO $t " + Sql.values(table.schema(), rows(table)))
                    .filter(sql -> style == AddStyle.USUAL && Sql.canName(table.schema()));
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().plus(rows(table));
        }

        @Override
        public boolean isRoutine(Table table) {
            return SparkLimits.canWrite(table);
        }

        private Rows rows(Table table) {
            return Values.rows(table.schema(), firstId, count);
        }
    }

    /** An append whose Parquet schema and adds come from the library. */
    record Register(long firstId, int count) implements Step {
        @Override
        public boolean fits(Table table) {
            return canFill(table.schema())
                    && table.schema().getFields().stream().noneMatch(field -> hasNoParquetForm(field.getType()));
        }

        /** The library gives no Parquet schema for a struct of only voids, or for a void in an array or a map. */
        static boolean hasNoParquetForm(DataType type) {
            if (type instanceof StructType struct) {
                List<DataType> stored = struct.getFields().stream()
                        .map(StructField::getType)
                        .filter(inner -> inner != PrimitiveType.VOID)
                        .toList();
                return stored.isEmpty() || stored.stream().anyMatch(Register::hasNoParquetForm);
            }
            return (type instanceof ArrayType || type instanceof MapType)
                    && type.toJson().contains("\"void\"");
        }

        @Override
        public void run(Table table) {
            table.transaction()
                    .addAll(new DataFiles(table).writeAndDescribe(rows(table)))
                    .commit("WRITE");
        }

        /** Spark must then refuse the same rows whenever the library does. */
        @Override
        public Optional<String> sql(Table table) {
            return new Append(firstId, count, AddStyle.USUAL).sql(table);
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().plus(rows(table));
        }

        private Rows rows(Table table) {
            return Values.rows(table.schema(), firstId, count);
        }
    }

    /** Removes the whole file that holds a row. */
    record DeleteFile(long id, boolean byPathAlone) implements Step {
        @Override
        public boolean fits(Table table) {
            return table.rows().ids().contains(id);
        }

        @Override
        public void run(Table table) {
            AddFile file = new DataFiles(table).holding(id);
            RemoveFile remove = byPathAlone
                    ? RemoveFile.builder().path(file.getPath()).dataChange(true).build()
                    : file.remove();
            table.transaction().remove(remove).commit("DELETE");
        }

        @Override
        public Optional<String> sql(Table table) {
            return Optional.of("DELETE FROM $t WHERE id IN " + Sql.list(ids(table), String::valueOf))
                    .filter(sql -> !byPathAlone);
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().without(ids(table));
        }

        @Override
        public boolean isRoutine(Table table) {
            return SparkLimits.canDelete(table);
        }

        private List<Long> ids(Table table) {
            DataFiles files = new DataFiles(table);
            return files.liveIds(files.holding(id));
        }
    }

    /** Deletes one row by a deletion vector, whether or not the table allows them. */
    record DeleteRow(long id, boolean inline) implements Step {
        @Override
        public boolean fits(Table table) {
            return table.rows().ids().contains(id)
                    && new DataFiles(table).holding(id).numPhysicalRecords().isPresent();
        }

        @Override
        public void run(Table table) {
            DataFiles files = new DataFiles(table);
            AddFile file = files.holding(id);
            RowIndexes row = RowIndexes.of(files.storedIds(file).indexOf(id));
            Transaction transaction = table.transaction();
            if (inline) {
                RowRemoval removal = file.removeRows(
                        DeletionVectors.inline(files.vectors().deletedRows(file).union(row)), true);
                transaction.add(removal.getAdd()).remove(removal.getRemove());
            } else {
                transaction.deleteRows(file, row);
            }
            transaction.commit("DELETE");
        }

        /** Without deletion vectors Spark rewrites the file, which is another change. */
        @Override
        public Optional<String> sql(Table table) {
            return Optional.of("DELETE FROM $t WHERE id = " + id).filter(sql -> table.isActive("deletionVectors"));
        }

        @Override
        public Rows expected(Table table) {
            return table.rows().without(List.of(id));
        }

        @Override
        public boolean isRoutine(Table table) {
            return SparkLimits.canDelete(table);
        }
    }

    /** Replaces the partition in which a new row falls by that row. Without partitions, that is the whole table. */
    record ReplaceWhere(long newId) implements Step {
        @Override
        public boolean fits(Table table) {
            return canFill(table.schema());
        }

        @Override
        public void run(Table table) {
            List<AddFile> adds = new DataFiles(table).write(row(table));
            Expression predicate = PartitionValues.of(table.metadata()).read(adds.get(0)).entrySet().stream()
                    .map(entry -> entry.getValue() == null
                            ? Expressions.column(entry.getKey()).isNull()
                            : Expressions.column(entry.getKey()).eq(entry.getValue()))
                    .reduce(Expressions.parse("true"), Expression::and);
            table.transaction().replaceWhere(predicate).addAll(adds).commit("WRITE");
        }

        @Override
        public Optional<String> sql(Table table) {
            String predicate = table.metadata().getPartitionColumns().stream()
                    .map(name -> Sql.sameAs(row(table).list().get(0), Column.ROOT.child(name), table.schema()))
                    .reduce((left, right) -> left + " AND " + right)
                    .orElse("true");
            return Optional.of(
                    "INSERT INTO $t REPLACE WHERE " + predicate + " " + Sql.values(table.schema(), row(table)));
        }

        @Override
        public Rows expected(Table table) {
            DataFiles files = new DataFiles(table);
            Map<String, Object> partition = files.partitionOf(row(table).list().get(0));
            return table.rows()
                    .where(row -> !files.partitionOf(row).equals(partition))
                    .plus(row(table));
        }

        private Rows row(Table table) {
            return Values.rows(table.schema(), newId, 1);
        }
    }

    /** Rewrites all the rows into one file for each partition, which changes no data. */
    record Optimize() implements Step {
        @Override
        public boolean fits(Table table) {
            return !table.files().isEmpty() && !hasTimeWithoutZone(table);
        }

        /** The new files name UTC, and a rewrite does not take that for the same partition. */
        private static boolean hasTimeWithoutZone(Table table) {
            return table.schema().getFields().stream()
                    .filter(field -> field.getType() == PrimitiveType.TIMESTAMP)
                    .flatMap(field -> table.files().stream()
                            .map(file -> file.getPartitionValues().get(field.physicalName())))
                    .anyMatch(value -> value != null && !value.endsWith("Z"));
        }

        @Override
        public void run(Table table) {
            table.transaction()
                    .rewrite(table.files(), new DataFiles(table).write(table.rows()))
                    .commit("OPTIMIZE");
        }

        @Override
        public Optional<String> sql(Table table) {
            return Optional.of("OPTIMIZE $t");
        }
    }
}
