/** Turns schema interfaces into the small model that every emitter reads. */
@NullMarked
package dev.deltalog.generator.internal.analysis;

import org.jspecify.annotations.NullMarked;
