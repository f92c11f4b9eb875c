/** Encodes and decodes deletion vectors, inline and in files. */
@NullMarked
package dev.deltalog.runtime.internal.dv;

import org.jspecify.annotations.NullMarked;
