/** What the annotation processors share. */
@NullMarked
package dev.deltalog.generator.internal;

import org.jspecify.annotations.NullMarked;
