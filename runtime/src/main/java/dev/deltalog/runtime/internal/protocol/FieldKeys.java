package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.types.StructField;

/** The keys in a field's metadata that belong to table features. */
public final class FieldKeys {
    public static final String COLLATIONS = StructField.COLLATIONS;
    public static final String COLUMN_MAPPING_PREFIX = "delta.columnMapping.";
    public static final String CURRENT_DEFAULT = "CURRENT_DEFAULT";
    public static final String GENERATION_EXPRESSION = "delta.generationExpression";
    public static final String IDENTITY_ALLOWS_INSERT = "delta.identity.allowExplicitInsert";
    public static final String IDENTITY_HIGH_WATER_MARK = "delta.identity.highWaterMark";
    public static final String IDENTITY_START = "delta.identity.start";
    public static final String IDENTITY_STEP = "delta.identity.step";
    public static final String INVARIANTS = "delta.invariants";
    public static final String NESTED_IDS = "delta.columnMapping.nested.ids";
    public static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    public static final String TYPE_CHANGES = "delta.typeChanges";

    private FieldKeys() {}
}
