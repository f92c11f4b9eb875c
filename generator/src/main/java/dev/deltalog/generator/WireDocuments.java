package dev.deltalog.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes the {@link WireType}s of a package in three files, each in that package's folder:
 *
 * <ul>
 *   <li>{@code wire.schema.json}, a JSON Schema (2020-12), among the classes;
 *   <li>{@code fields.md}, a field reference made from the Javadoc, among the generated sources;
 *   <li>{@code wire.lock}, the name, type and presence of each field, among the generated sources.
 * </ul>
 *
 * <p>Commit a copy of the lock, and name it with the compiler option {@code -Adeltalog.lock=PATH}. A change that would
 * break stored data is then a compile error. Several packages can share a lock that is their locks joined together.
 */
@Target(ElementType.PACKAGE)
@Retention(RetentionPolicy.SOURCE)
public @interface WireDocuments {
    /** The schema interface that the JSON Schema describes at its top level. The others are under {@code $defs}. */
    Class<?> root();
}
