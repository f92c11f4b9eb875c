/** Parses and orders numbers, dates and strings. It reads no table, so every other package may use it. */
@NullMarked
package dev.deltalog.runtime.internal.text;

import org.jspecify.annotations.NullMarked;
