/** Reads and rewrites the rows of a table, by turning the runtime's plans into work for DuckDB. */
@NullMarked
package dev.deltalog.duckdb;

import org.jspecify.annotations.NullMarked;
