/** What the jobs share. Each job has a package below this one. */
@NullMarked
package dev.deltalog.runtime.internal.jobs;

import org.jspecify.annotations.NullMarked;
