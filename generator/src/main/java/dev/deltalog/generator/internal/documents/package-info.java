/** Emits the JSON Schema, the field reference and the lock, and holds the schemas to a committed lock. */
@NullMarked
package dev.deltalog.generator.internal.documents;

import org.jspecify.annotations.NullMarked;
