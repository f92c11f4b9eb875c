/** The table schema: its types, its fields and their physical names. Start at {@code StructType}. */
@NullMarked
package dev.deltalog.model.types;

import org.jspecify.annotations.NullMarked;
