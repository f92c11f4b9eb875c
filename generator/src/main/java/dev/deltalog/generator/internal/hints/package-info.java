/** Annotations that only this library's own schemas need. */
@NullMarked
package dev.deltalog.generator.internal.hints;

import org.jspecify.annotations.NullMarked;
