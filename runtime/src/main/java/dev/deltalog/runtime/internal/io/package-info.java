/** Reaches the stores: listing, reading and atomic publishing. No other package touches a file system. */
@NullMarked
package dev.deltalog.runtime.internal.io;

import org.jspecify.annotations.NullMarked;
