package dev.deltalog.model.types;

import dev.deltalog.generator.WireCodec;
import dev.deltalog.model.internal.json.DataTypeCodec;
import dev.deltalog.model.internal.json.WireForm;
import java.io.Serializable;
import java.util.Optional;

/**
 * The type of a column. Types are immutable and equal by value, and {@code toString} gives a short form for people,
 * such as {@code array<decimal(10,2)>}.
 *
 * <p>A type's JSON form may nest 500 levels deep, and a struct takes three. Printing, comparing or serializing a deeper
 * type throws a {@link dev.deltalog.model.DeltaLogException}.
 */
@WireForm(TypeForms.OfType.class)
@WireCodec(DataTypeCodec.class)
public sealed interface DataType extends Serializable
        permits PrimitiveType, DecimalType, ArrayType, MapType, StructType, IntervalType, GeospatialType, UnknownType {

    /**
     * Reads a type's JSON form: a quoted name or an object.
     *
     * @throws dev.deltalog.model.DeltaLogException if the text is malformed; the message names the column
     */
    static DataType fromJson(String json) {
        return SchemaReader.read(json);
    }

    /**
     * Reads a type as Spark's SQL spells it, such as {@code MAP<STRING, DECIMAL(10,2)>}. Case does not matter. {@code NOT NULL}
     * may also follow the type of an array's elements or of a map's values, which Spark has no syntax for. Only a column can
     * store the length of a {@code CHAR} or {@code VARCHAR}, so here they give an {@link UnknownType}: see {@link
     * StructType#fromSql}.
     *
     * @throws dev.deltalog.model.DeltaLogException if the text is malformed; the message gives the position
     */
    static DataType fromSql(String sql) {
        return SqlReader.readType(sql);
    }

    /** The same as {@link #fromSql}, by the name that Spring looks for to convert a request's parameter. */
    static DataType valueOf(String sql) {
        return fromSql(sql);
    }

    /**
     * The type as {@link #fromSql} reads it, such as {@code STRUCT<id: BIGINT NOT NULL>}. Of a field's metadata, only the
     * comment and the length of a string are shown. An unknown type gives its name.
     */
    default String toSql() {
        Nesting.check(this);
        return SqlWriter.type(this);
    }

    /** The class of the type's partition values and statistics, which gives them their order and their text. */
    default ValueClass valueClass() {
        return ValueClass.NONE;
    }

    /** The table feature that a column of this type needs. The types inside a struct or a collection do not count. */
    default Optional<String> feature() {
        return Optional.empty();
    }

    /** The type as which a data file holds the values. It differs for intervals, user-defined types and bounded strings. */
    default DataType storedAs() {
        return this;
    }

    /** The JSON form, on one line. */
    default String toJson() {
        Nesting.check(this);
        return SchemaWriter.write(this).toString();
    }
}
