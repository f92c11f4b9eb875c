package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.footer.PhysicalSchema.Node;
import dev.deltalog.runtime.internal.footer.StoredColumn.Shape;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.Type;

/** Checks that readers of a table would find each value of a data file, under its column and with its meaning. */
final class SchemaCheck {
    private final TableDefinition table;
    private final PhysicalSchema schema;
    private final boolean needsIds;
    private final boolean widens;

    /** Top-level columns that engines write beside the table's own. */
    private final Set<String> hidden = new HashSet<>();

    SchemaCheck(TableDefinition table, PhysicalSchema schema) {
        this.table = table;
        this.schema = schema;
        this.needsIds = schema.isForIceberg() || ColumnMappingRules.mode(table).equals("id");
        this.widens = table.supports(Feature.TYPE_WIDENING);
        Stream.of(TableProperty.MATERIALIZED_ROW_ID_COLUMN, TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN)
                .forEach(property -> property.text(table.metadata()).ifPresent(hidden::add));
        if (table.supports(Feature.CHANGE_DATA_FEED)) {
            hidden.addAll(List.of("_change_type", "__is_cdc"));
        }
    }

    /**
     * Fails with the file and the first column that differs.
     *
     * @return the file's column for each of the table's that it holds, by logical path
     */
    Map<List<String>, StoredColumn> match(Footer footer, Consumer<String> onHazard) {
        return match(new Walk(footer, onHazard, false));
    }

    /** The same for a file that the table holds already, which may have columns that were dropped since. */
    Map<List<String>, StoredColumn> matchLive(Footer footer) {
        return match(new Walk(footer, hazard -> {}, true));
    }

    private Map<List<String>, StoredColumn> match(Walk walk) {
        walk.fields(schema.columns(), StoredColumn.rootOf(walk.footer), true);
        return walk.matched;
    }

    static DeltaLogException misfit(Footer footer, String problem) {
        return new DeltaLogException(footer.file() + " does not fit the table: " + problem);
    }

    private final class Walk {
        final Footer footer;
        final Consumer<String> onHazard;
        final Map<List<String>, StoredColumn> matched = new HashMap<>();

        final boolean isLive;

        Walk(Footer footer, Consumer<String> onHazard, boolean isLive) {
            this.isLive = isLive;
            this.onHazard = onHazard;
            this.footer = footer;
        }

        void fields(List<Node> fields, StoredColumn struct, boolean topLevel) {
            Map<String, Node> byName = new HashMap<>();
            fields.forEach(field -> byName.put(FileSchemas.folded(field.name()), field));
            Set<Long> ids = new HashSet<>();
            fields.forEach(field -> field.id().ifPresent(ids::add));
            for (StoredColumn stored : struct.children()) {
                Node field = byName.get(FileSchemas.folded(stored.name()));
                if (field != null) {
                    column(field, stored);
                } else if (!isDropped(stored, ids) && (!topLevel || !hidden.contains(stored.name()))) {
                    throw misfit(footer, whyUnknown(stored, fields));
                }
            }
            for (Node field : fields) {
                boolean partition = schema.isPartition(field);
                if (!matched.containsKey(field.path())
                        && (partition ? schema.holdsPartitionColumns() : !field.nullable())) {
                    throw misfit(
                            footer,
                            "it lacks " + field
                                    + (partition
                                            ? ". This table's files must hold the partition columns"
                                            : ", which is NOT NULL"));
                }
            }
        }

        /** Readers may find a column by its id under another name. */
        private boolean isDropped(StoredColumn stored, Set<Long> ids) {
            return isLive && stored.id().filter(ids::contains).isEmpty();
        }

        private void column(Node wanted, StoredColumn stored) {
            if (matched.put(wanted.path(), stored) != null) {
                throw misfit(footer, "it has " + wanted + " twice, ignoring case");
            }
            // Readers take a partition column's values from the log.
            if (schema.isPartition(wanted) && !schema.holdsPartitionColumns()) {
                return;
            }
            checkId(wanted, stored);
            if (!holds(stored, wanted.type())) {
                throw misfit(
                        footer,
                        wanted + " is " + stored.describe() + " in the file, and "
                                + Texts.shorten(wanted.type().toString()) + " in the table");
            }
            checkForm(wanted, stored);
            if (wanted.type() instanceof StructType && stored.shape() == Shape.STRUCT) {
                fields(wanted.children(), stored, false);
            } else if (stored.shape() == Shape.ARRAY || stored.shape() == Shape.MAP) {
                for (int i = 0; i < stored.children().size(); i++) {
                    column(wanted.children().get(i), stored.children().get(i));
                }
            }
        }

        private void checkId(Node wanted, StoredColumn stored) {
            boolean differs = stored.id().isPresent() ? !stored.id().equals(wanted.id()) : needsIds;
            if (wanted.id().isPresent() && differs) {
                throw misfit(
                        footer,
                        wanted + " has "
                                + stored.id().map(id -> "the field id " + id).orElse("no field id")
                                + " in the file, and the id " + wanted.id().get() + " in the table");
            }
        }

        private void checkForm(Node wanted, StoredColumn stored) {
            if (wanted.type() != PrimitiveType.VOID && stored.leafType().equals(Optional.of(PrimitiveType.VOID))) {
                onHazard.accept(
                        footer.file() + ": " + wanted + " has Parquet's null type, which Spark may fail to read as "
                                + Texts.shorten(wanted.type().toString())
                                + ". Write the file with that type, or without the column");
            }
            if (wanted.type() == PrimitiveType.VARIANT
                    && stored.isShredded()
                    && !table.isTrue(TableProperty.ENABLE_VARIANT_SHREDDING)) {
                throw misfit(
                        footer,
                        wanted + " is shredded, which needs " + TableProperty.ENABLE_VARIANT_SHREDDING + "=true");
            }
            if (stored.field().element().getType() == Type.INT96 && schema.isForIcebergV2OrLater()) {
                throw misfit(footer, wanted + " is stored as INT96, and Iceberg compatibility needs INT64");
            }
        }
    }

    private boolean holds(StoredColumn stored, DataType wanted) {
        if (wanted instanceof GeospatialType shapes) {
            return LeafTypes.annotation(stored.field().element()).equalsIgnoreCase(shapes.kind());
        }
        return switch (stored.shape()) {
            case LEAF ->
                stored.leafType()
                        .filter(type -> FileSchemas.isReadAs(type, wanted)
                                || (widens
                                        && TypeWidening.isAllowed(type, wanted)
                                        && !LeafTypes.isUnsigned(stored.field().element())))
                        .isPresent();
            case STRUCT -> wanted instanceof StructType || (wanted == PrimitiveType.VARIANT && stored.mayBeVariant());
            case ARRAY -> wanted instanceof ArrayType;
            case MAP -> wanted instanceof MapType;
            case MALFORMED -> false;
        };
    }

    private static String whyUnknown(StoredColumn stored, List<Node> fields) {
        for (Node field : fields) {
            if (field.logicalName().equalsIgnoreCase(stored.name())) {
                return field
                        + " is under its logical name in the file. With column mapping it must be under its physical name, '"
                        + field.name() + "'. A table that convert makes keeps the names of its files";
            }
        }
        return "it has a column '" + stored.field() + "', which the table lacks"
                + Texts.nearest(stored.name(), fields.stream().map(Node::name).toList())
                        .map(nearest -> ". The nearest name there is " + Texts.quote(nearest))
                        .orElse("");
    }
}
