/** The lines that {@code --json} prints. Scripts read their keys, and the manual lists them. */
@NullMarked
@SchemaStyle
package dev.deltalog.cli.internal.json;

import dev.deltalog.model.SchemaStyle;
import org.jspecify.annotations.NullMarked;
