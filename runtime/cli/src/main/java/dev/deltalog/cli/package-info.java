/** The {@code deltalog} command line. It uses the public API only, and its own classes are not part of that API. */
@NullMarked
package dev.deltalog.cli;

import org.jspecify.annotations.NullMarked;
