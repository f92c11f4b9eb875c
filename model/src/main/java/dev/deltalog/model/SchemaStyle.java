package dev.deltalog.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The Immutables style that the generator expects: {@code FooSchema} becomes a public final {@code Foo} with a builder.
 * Put it on a schema of your own, or on its package.
 */
@Target({ElementType.PACKAGE, ElementType.TYPE})
@Retention(RetentionPolicy.CLASS)
@Value.Style(
        typeAbstract = "*Schema",
        typeImmutable = "*",
        get = {"get*", "is*"},
        visibilityString = "PUBLIC",
        jdkOnly = true,
        // With from(), a remove could be built from an add and lose the deletion vector.
        from = "",
        jacksonIntegration = false,
        throwForInvalidImmutableState = DeltaLogException.class,
        fallbackNullableAnnotation = Nullable.class,
        allowedClasspathAnnotations = Nullable.class)
public @interface SchemaStyle {}
