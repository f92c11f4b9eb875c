/** The annotations that turn a schema interface into codecs at compile time. */
@NullMarked
package dev.deltalog.generator;

import org.jspecify.annotations.NullMarked;
