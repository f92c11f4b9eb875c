/** The {@code deltalog} command line. It uses the public API only, and is itself no API. */
@NullMarked
package dev.deltalog.cli;

import org.jspecify.annotations.NullMarked;
