package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.TableProperties;
import java.util.function.Predicate;

/** What in a table's metadata turns each feature on. */
final class Activation {
    private Activation() {}

    /** False for a feature that is active wherever it is supported. */
    static boolean hasSwitch(Feature feature) {
        return switch (feature) {
            case DOMAIN_METADATA,
                    CATALOG_MANAGED,
                    CLUSTERING,
                    VACUUM_PROTOCOL_CHECK,
                    CHECKPOINT_PROTECTION,
                    MATERIALIZE_PARTITION_COLUMNS -> false;
            default -> true;
        };
    }

    /** Whether the metadata asks for the feature, so that the protocol has to support it. */
    static boolean isSwitchedOn(Feature feature, Metadata metadata) {
        TableProperties properties = TableProperties.of(metadata);
        return switch (feature) {
            case APPEND_ONLY -> properties.isAppendOnly();
            case INVARIANTS -> anyFieldHas(metadata, "delta.invariants");
            case CHECK_CONSTRAINTS -> !properties.getCheckConstraints().isEmpty();
            case CHANGE_DATA_FEED -> properties.isChangeDataFeedEnabled();
            case GENERATED_COLUMNS -> anyFieldHas(metadata, "delta.generationExpression");
            case COLUMN_MAPPING -> properties.getColumnMappingMode() != TableProperties.ColumnMappingMode.NONE;
            case IDENTITY_COLUMNS ->
                anyFieldHas(metadata, "delta.identity.start") || anyFieldHas(metadata, "delta.identity.step");
            case COLUMN_DEFAULTS -> anyFieldHas(metadata, "CURRENT_DEFAULT");
            case DELETION_VECTORS -> properties.isDeletionVectorsEnabled();
            case ROW_TRACKING -> properties.isRowTrackingEnabled();
            case TIMESTAMP_NTZ -> anyType(metadata.schema(), PrimitiveType.TIMESTAMP_NTZ::equals);
            case V2_CHECKPOINT -> properties.isV2CheckpointPolicy();
            case IN_COMMIT_TIMESTAMP -> properties.isInCommitTimestampsEnabled();
            case ICEBERG_COMPAT_V1 -> isTrue(properties, "delta.enableIcebergCompatV1");
            case ICEBERG_COMPAT_V2 -> isTrue(properties, "delta.enableIcebergCompatV2");
            case TYPE_WIDENING -> properties.isTypeWideningEnabled() || anyFieldHas(metadata, "delta.typeChanges");
            case VARIANT_TYPE -> anyType(metadata.schema(), PrimitiveType.VARIANT::equals);
            case VARIANT_SHREDDING -> isTrue(properties, "delta.enableVariantShredding");
            case COLLATIONS -> anyFieldHas(metadata, "__COLLATIONS");
            case MATERIALIZE_PARTITION_COLUMNS -> isTrue(properties, "delta.enableMaterializePartitionColumnsFeature");
            case DOMAIN_METADATA, CATALOG_MANAGED, CLUSTERING, VACUUM_PROTOCOL_CHECK, CHECKPOINT_PROTECTION -> false;
        };
    }

    static boolean hasNotNullColumn(Metadata metadata) {
        return anyField(metadata, field -> !field.isNullable());
    }

    private static boolean isTrue(TableProperties properties, String key) {
        return properties.getBoolean(key).orElse(false);
    }

    private static boolean anyFieldHas(Metadata metadata, String key) {
        return anyField(metadata, field -> field.getMetadata().get(key).isPresent());
    }

    private static boolean anyField(Metadata metadata, Predicate<StructField> test) {
        return anyType(
                metadata.schema(),
                type -> type instanceof StructType struct
                        && struct.getFields().stream().anyMatch(test));
    }

    private static boolean anyType(DataType type, Predicate<DataType> test) {
        if (test.test(type)) {
            return true;
        }
        if (type instanceof StructType struct) {
            for (StructField field : struct.getFields()) {
                if (anyType(field.getType(), test)) {
                    return true;
                }
            }
        }
        if (type instanceof MapType map) {
            return anyType(map.getKeyType(), test) || anyType(map.getValueType(), test);
        }
        return type instanceof ArrayType array && anyType(array.getElementType(), test);
    }
}
