package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Spells a checkpoint's schema as a footer stores it. Parquet's own converter is in {@code parquet-hadoop}, which would bring
 * 10 MB of libraries that nothing else here needs.
 */
final class SchemaElements {
    private SchemaElements() {}

    /** The root and its fields, depth first. */
    static List<SchemaElement> of(MessageType schema) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement(schema.getName()).setNum_children(schema.getFieldCount()));
        schema.getFields().forEach(field -> add(field, elements));
        return elements;
    }

    private static void add(Type field, List<SchemaElement> elements) {
        SchemaElement element = new SchemaElement(field.getName())
                .setRepetition_type(
                        FieldRepetitionType.valueOf(field.getRepetition().name()));
        elements.add(element);
        if (field.getId() != null) {
            element.setField_id(field.getId().intValue());
        }
        if (field.getLogicalTypeAnnotation() != null) {
            annotate(element, field.getLogicalTypeAnnotation());
        }
        if (field instanceof PrimitiveType leaf) {
            element.setType(org.apache.parquet.format.Type.valueOf(
                    leaf.getPrimitiveTypeName().name().replace("BINARY", "BYTE_ARRAY")));
            if (leaf.getTypeLength() > 0) {
                element.setType_length(leaf.getTypeLength());
            }
        } else {
            element.setNum_children(field.asGroupType().getFieldCount());
            field.asGroupType().getFields().forEach(child -> add(child, elements));
        }
    }

    private static void annotate(SchemaElement element, LogicalTypeAnnotation annotation) {
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            element.setPrecision(decimal.getPrecision()).setScale(decimal.getScale());
            set(
                    element,
                    ConvertedType.DECIMAL,
                    LogicalType.DECIMAL(new DecimalType(decimal.getScale(), decimal.getPrecision())));
        } else if (annotation instanceof IntLogicalTypeAnnotation integer && integer.isSigned()) {
            set(
                    element,
                    ConvertedType.valueOf("INT_" + integer.getBitWidth()),
                    LogicalType.INTEGER(new IntType((byte) integer.getBitWidth(), true)));
        } else if (annotation instanceof TimestampLogicalTypeAnnotation time
                && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS) {
            set(
                    element,
                    ConvertedType.TIMESTAMP_MICROS,
                    LogicalType.TIMESTAMP(
                            new TimestampType(time.isAdjustedToUTC(), TimeUnit.MICROS(new MicroSeconds()))));
        } else if (annotation instanceof TimestampLogicalTypeAnnotation time
                && time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
            // No converted type counts nanoseconds.
            element.setLogicalType(LogicalType.TIMESTAMP(
                    new TimestampType(time.isAdjustedToUTC(), TimeUnit.NANOS(new NanoSeconds()))));
        } else if (annotation.equals(LogicalTypeAnnotation.stringType())) {
            set(element, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
        } else if (annotation.equals(LogicalTypeAnnotation.dateType())) {
            set(element, ConvertedType.DATE, LogicalType.DATE(new DateType()));
        } else if (annotation.equals(LogicalTypeAnnotation.listType())) {
            set(element, ConvertedType.LIST, LogicalType.LIST(new ListType()));
        } else if (annotation.equals(LogicalTypeAnnotation.mapType())) {
            set(element, ConvertedType.MAP, LogicalType.MAP(new MapType()));
        } else {
            throw new IllegalArgumentException("A checkpoint has no column of type " + annotation);
        }
    }

    /** Old readers know only the converted type. */
    private static void set(SchemaElement element, ConvertedType converted, LogicalType logical) {
        element.setConverted_type(converted).setLogicalType(logical);
    }
}
