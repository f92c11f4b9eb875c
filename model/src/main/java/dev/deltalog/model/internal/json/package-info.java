/** The generated JSON codecs, and the few helpers that they call. */
@NullMarked
package dev.deltalog.model.internal.json;

import org.jspecify.annotations.NullMarked;
