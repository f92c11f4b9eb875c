/** The messages of Unity Catalog's Delta API, with the fields that this client uses. */
@NullMarked
@SchemaStyle
package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.model.SchemaStyle;
import org.jspecify.annotations.NullMarked;
