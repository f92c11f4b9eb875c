package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.Action;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The calls that tests make on a transaction, as values. */
final class Edits {
    static final Edit UPGRADE = Transaction::upgradeProtocol;
    static final Edit REPLACE = transaction -> transaction.replaceWhere(Expressions.parse("true"));
    static final Edit MAPPED = set("delta.columnMapping.mode", "name");
    static final Edit VECTORS = enable("DeletionVectors");

    private Edits() {}

    static Edit all(Edit... edits) {
        return transaction -> {
            Transaction edited = transaction;
            for (Edit edit : edits) {
                edited = edit.apply(edited);
            }
            return edited;
        };
    }

    static Edit give(Action... actions) {
        return transaction -> transaction.applyAll(List.of(actions));
    }

    static Edit set(String key, String value) {
        return transaction -> transaction.setProperty(key, value);
    }

    static Edit unset(String key) {
        return transaction -> transaction.removeProperty(key);
    }

    static Edit enable(String name) {
        return set("delta.enable" + name, "true");
    }

    static Edit disable(String name) {
        return set("delta.enable" + name, "false");
    }

    static Edit constraint(String sql) {
        return set("delta.constraints.c", sql);
    }

    static Edit feature(String name) {
        return transaction -> transaction.addFeature(name);
    }

    static Edit met(String... features) {
        return transaction -> transaction.rowDutiesMet(features);
    }

    static Edit clusterBy(String... columns) {
        return transaction -> transaction.clusterBy(columns);
    }

    static Edit metadata(UnaryOperator<Metadata> change) {
        return transaction -> transaction.updateMetadata(change.apply(transaction.getMetadata()));
    }

    static Edit partitionBy(String... columns) {
        return metadata(old -> old.withPartitionColumns(List.of(columns)));
    }

    static Edit schema(StructField... fields) {
        return transaction -> transaction.updateSchema(StructType.of(fields));
    }

    static Edit column(String name, DataType type) {
        return column(StructField.of(name, type));
    }

    static Edit column(StructField field) {
        return transaction ->
                transaction.updateSchema(transaction.getMetadata().schema().add(field));
    }

    /** Changes every field of this name, at any depth. */
    static Edit alter(String name, UnaryOperator<StructField> change) {
        return eachField(field -> Stream.of(field.getName().equals(name) ? change.apply(field) : field));
    }

    static Edit retype(String name, DataType type) {
        return alter(name, field -> field.withType(type));
    }

    static Edit rename(String from, String to) {
        return rename(Map.of(from, to));
    }

    static Edit rename(Map<String, String> names) {
        return eachField(field -> Stream.of(field.withName(names.getOrDefault(field.getName(), field.getName()))));
    }

    static Edit drop(String name) {
        return eachField(field -> field.getName().equals(name) ? Stream.empty() : Stream.of(field));
    }

    private static Edit eachField(Function<StructField, Stream<StructField>> change) {
        return transaction -> transaction.updateSchema(
                (StructType) changed(transaction.getMetadata().schema(), change));
    }

    private static DataType changed(DataType type, Function<StructField, Stream<StructField>> change) {
        if (type instanceof ArrayType array) {
            return ArrayType.of(changed(array.getElementType(), change), array.containsNull());
        }
        return type instanceof StructType struct
                ? StructType.of(struct.getFields().stream()
                        .map(field -> field.withType(changed(field.getType(), change)))
                        .flatMap(change)
                        .toList())
                : type;
    }
}
