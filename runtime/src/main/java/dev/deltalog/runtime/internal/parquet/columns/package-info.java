/** The typed columns that generated Parquet codecs are made of. */
@NullMarked
package dev.deltalog.runtime.internal.parquet.columns;

import org.jspecify.annotations.NullMarked;
