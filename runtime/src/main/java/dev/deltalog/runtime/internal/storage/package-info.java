/** The only code that touches a file system. */
@NullMarked
package dev.deltalog.runtime.internal.storage;

import org.jspecify.annotations.NullMarked;
