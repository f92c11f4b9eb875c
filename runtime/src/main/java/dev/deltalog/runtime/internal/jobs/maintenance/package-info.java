/** The jobs that maintain a table. */
@NullMarked
package dev.deltalog.runtime.internal.jobs.maintenance;

import org.jspecify.annotations.NullMarked;
