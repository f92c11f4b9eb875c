/** Logic behind the derived values of actions. */
@NullMarked
package dev.deltalog.model.internal;

import org.jspecify.annotations.NullMarked;
