/** The Parquet file format over parquet-java's structures and decoders. It knows nothing about actions. */
@NullMarked
package dev.deltalog.runtime.internal.parquet.format;

import org.jspecify.annotations.NullMarked;
