package dev.deltalog.generator.internal.parquet;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates {@code FooParquet} in the annotated package, for a schema and for each one that it nests. The schemas may
 * come from another module's class files. The code calls the helpers in the runtime's {@code parquet.columns} package.
 */
@Target(ElementType.PACKAGE)
@Retention(RetentionPolicy.SOURCE)
public @interface GenerateParquet {
    /** The schema interface of a row. */
    Class<?> value();
}
