package dev.deltalog.model.types;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.JsonStrings;

/**
 * Keeps a type that was built too deep from overflowing the stack. Each type knows how many levels its JSON form takes,
 * and each method that walks a type checks that first.
 */
final class Nesting {
    /** The struct's object, its array of fields, and a field's object. */
    static final int STRUCT_LEVELS = 3;

    private Nesting() {}

    /** The levels of JSON that the type takes, not counting field metadata. */
    static int of(DataType type) {
        if (type instanceof StructType struct) {
            return struct.nesting;
        }
        if (type instanceof ArrayType array) {
            return array.nesting;
        }
        return type instanceof MapType map ? map.nesting : 0;
    }

    static void check(DataType type) {
        if (of(type) > JsonStrings.MAX_NESTING) {
            throw new DeltaLogException("The schema is nested deeper than the limit of " + JsonStrings.MAX_NESTING
                    + " levels of JSON. A struct takes three levels, and an array or a map takes one");
        }
    }
}
