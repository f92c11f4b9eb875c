/** Emits streaming JSON codecs and their Jackson bindings. */
@NullMarked
package dev.deltalog.generator.internal.json;

import org.jspecify.annotations.NullMarked;
