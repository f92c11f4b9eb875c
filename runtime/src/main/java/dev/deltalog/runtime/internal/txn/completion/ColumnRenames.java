package dev.deltalog.runtime.internal.txn.completion;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.internal.protocol.ColumnPaths;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.RowExpression;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.SqlText;
import dev.deltalog.runtime.internal.protocol.StatsColumns;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes whatever names a column by its logical name follow a rename. An expression that the caller changed is left alone. */
record ColumnRenames(TableDefinition before, TableDefinition after) {
    static Metadata follow(Metadata previous, Metadata proposed) {
        if (previous.getSchemaString().equals(proposed.getSchemaString())) {
            return proposed;
        }
        ColumnRenames renames = new ColumnRenames(TableDefinition.of(previous), TableDefinition.of(proposed));
        Metadata metadata = renames.after.withFields(renames::inFieldMetadata);
        return renames.inPartitionColumns(renames.inStatsColumns(renames.inConstraints(metadata)));
    }

    private StructField inFieldMetadata(SchemaField column) {
        Optional<SchemaField> old = before.atPhysicalPath(column.physicalPath());
        StructField field =
                old.map(was -> inCollations(was.field().getName(), column)).orElse(column.field());
        Optional<String> generation =
                followed(old.flatMap(RowExpression::generationSql), RowExpression.generationSql(column));
        if (generation.isPresent()) {
            field = field.withMetadata(FieldKeys.GENERATION_EXPRESSION, JsonValue.of(generation.get()));
        }
        Optional<String> invariant =
                followed(old.flatMap(RowExpression::invariantSql), RowExpression.invariantSql(column));
        return invariant.isPresent()
                ? field.withMetadata(FieldKeys.INVARIANTS, RowExpression.invariantOf(invariant.get()))
                : field;
    }

    /** Each key starts with the field's name. Spark drops the collation of one that does not. */
    private static StructField inCollations(String oldName, SchemaField column) {
        StructField field = column.field();
        Optional<JsonObject> collations = column.get(FieldKeys.COLLATIONS).flatMap(JsonValue::asObject);
        if (collations.isEmpty() || oldName.equals(field.getName())) {
            return field;
        }
        Map<String, String> newKeys = column.typesByStep().keySet().stream()
                .collect(Collectors.toMap(steps -> oldName + steps, steps -> field.getName() + steps));
        Map<String, JsonValue> followed = new LinkedHashMap<>();
        collations.get().asMap().forEach((key, collation) -> followed.put(newKeys.getOrDefault(key, key), collation));
        return field.withMetadata(FieldKeys.COLLATIONS, JsonValue.of(JsonObject.copyOf(followed)));
    }

    private Metadata inConstraints(Metadata metadata) {
        Map<String, @Nullable String> properties = new LinkedHashMap<>(metadata.getConfiguration());
        properties.replaceAll((key, sql) -> TableProperty.withKey(key).equals(Optional.of(TableProperty.CONSTRAINTS))
                ? followed(
                                Optional.ofNullable(
                                        before.metadata().getConfiguration().get(key)),
                                Optional.ofNullable(sql))
                        .orElse(sql)
                : sql);
        return metadata.withConfiguration(StringMap.copyOf(properties));
    }

    /** A name that the new schema still has is taken to mean that column. */
    private Metadata inPartitionColumns(Metadata metadata) {
        return metadata.withPartitionColumns(metadata.getPartitionColumns().stream()
                .map(name -> before.find(List.of(name))
                        .filter(old -> before.isPartitionColumn(old)
                                && !after.schema().fieldNames().contains(name))
                        .flatMap(this::renamed)
                        .map(path -> path.get(0))
                        .orElse(name))
                .toList());
    }

    /** A dropped column leaves the list, and the property goes with the last one. */
    private Metadata inStatsColumns(Metadata metadata) {
        List<List<String>> named = StatsColumns.named(metadata);
        List<List<String>> followed = named.stream()
                .flatMap(path -> before
                        .find(path)
                        .map(old -> renamed(old).or(() -> after.find(path).map(unused -> path)))
                        .orElse(Optional.of(path))
                        .stream())
                .toList();
        if (followed.equals(named) || !named.equals(StatsColumns.named(before.metadata()))) {
            return metadata;
        }
        TableProperty property = TableProperty.DATA_SKIPPING_STATS_COLUMNS;
        return followed.isEmpty()
                ? property.unset(metadata)
                : property.set(
                        metadata, followed.stream().map(ColumnPaths::format).collect(Collectors.joining(",")));
    }

    /** The expression with its columns' new names, if it is the one from before and has a renamed column. */
    private Optional<String> followed(Optional<String> old, Optional<String> sql) {
        return sql.filter(unused -> sql.equals(old))
                .map(text -> new SqlText(text)
                        .rewrite(before, column -> renamed(column).map(ColumnPaths::format)))
                .filter(text -> !sql.equals(Optional.of(text)));
    }

    private Optional<List<String>> renamed(SchemaField old) {
        return after.atPhysicalPath(old.physicalPath()).map(SchemaField::path).filter(path -> !path.equals(old.path()));
    }
}
