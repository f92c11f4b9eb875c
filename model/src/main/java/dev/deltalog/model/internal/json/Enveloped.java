package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.annotation.JsonTypeResolver;
import dev.deltalog.model.internal.jackson3.EnvelopeResolver3;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Writes an action in its envelope wherever its declared type does not tell its kind. Only a type resolver learns the
 * declared type of a list's elements, so the envelope poses as a type id.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonTypeInfo(use = JsonTypeInfo.Id.CUSTOM)
@JsonTypeResolver(EnvelopeResolver.class)
@tools.jackson.databind.annotation.JsonTypeResolver(EnvelopeResolver3.class)
public @interface Enveloped {}
