/** Finds what a log holds that the model does not declare, and words the declarations. */
@NullMarked
package dev.deltalog.runtime.internal.drift;

import org.jspecify.annotations.NullMarked;
