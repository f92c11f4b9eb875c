/** The client of Unity Catalog's Delta API: requests, commits and storage credentials. */
@NullMarked
package dev.deltalog.runtime.internal.jobs.unity;

import org.jspecify.annotations.NullMarked;
