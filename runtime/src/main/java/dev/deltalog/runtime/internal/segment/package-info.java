/** Lists the log, and chooses the files that make up one version. */
@NullMarked
package dev.deltalog.runtime.internal.segment;

import org.jspecify.annotations.NullMarked;
