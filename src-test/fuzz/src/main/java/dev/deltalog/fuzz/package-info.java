/** Jazzer targets. Any outcome but a result or a {@code DeltaLogException} is a finding, and so is a broken law. */
@NullMarked
package dev.deltalog.fuzz;

import org.jspecify.annotations.NullMarked;
