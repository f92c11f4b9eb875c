/** Parses and orders numbers, dates and strings. It knows nothing of tables, so even the public vocabulary may use it. */
@NullMarked
package dev.deltalog.runtime.internal.text;

import org.jspecify.annotations.NullMarked;
