/** Adapts the wire form to Spring Boot and Swagger. Only they ever load these classes. */
@NullMarked
package dev.deltalog.model.internal.spring;

import org.jspecify.annotations.NullMarked;
