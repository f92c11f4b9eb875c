/** Completes new metadata, and holds the rules for changing a table's schema. */
@NullMarked
package dev.deltalog.runtime.internal.evolution;

import org.jspecify.annotations.NullMarked;
