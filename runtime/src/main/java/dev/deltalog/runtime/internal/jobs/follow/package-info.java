/** Following, the change data feed and diffs. */
@NullMarked
package dev.deltalog.runtime.internal.jobs.follow;

import org.jspecify.annotations.NullMarked;
