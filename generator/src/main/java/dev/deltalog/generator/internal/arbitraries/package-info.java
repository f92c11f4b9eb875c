/** Emits jqwik arbitraries for the property tests. */
@NullMarked
package dev.deltalog.generator.internal.arbitraries;

import org.jspecify.annotations.NullMarked;
