/** Lists the log, reads its commit files, and chooses the files that make up one version. */
@NullMarked
package dev.deltalog.runtime.internal.log;

import org.jspecify.annotations.NullMarked;
