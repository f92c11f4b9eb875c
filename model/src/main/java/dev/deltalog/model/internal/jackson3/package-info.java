/** Adapts the codecs to Jackson 3. Only a Jackson 3 mapper ever loads these classes. */
@NullMarked
package dev.deltalog.model.internal.jackson3;

import org.jspecify.annotations.NullMarked;
