package dev.deltalog.generator.internal.analysis;

import dev.deltalog.generator.NotInSuccessor;
import dev.deltalog.generator.WireName;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.FieldType.Scalar;
import dev.deltalog.generator.internal.hints.Clearable;
import dev.deltalog.generator.internal.hints.Fallback;
import dev.deltalog.generator.internal.hints.JsonText;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Checks one accessor and describes it. */
final class FieldAnalyzer {
    private final SchemaAnalyzer schemas;
    private final Elements elements;
    private final SourceNotes notes;

    FieldAnalyzer(SchemaAnalyzer schemas, Elements elements, SourceNotes notes) {
        this.notes = notes;
        this.schemas = schemas;
        this.elements = elements;
    }

    FieldModel analyze(ExecutableElement accessor) {
        checkSignature(accessor);
        String attribute = attributeName(accessor);
        Presence presence = presence(accessor);
        FieldType type = new TypeResolver(schemas, elements, accessor).resolve(presence);
        boolean jsonText = accessor.getAnnotation(JsonText.class) != null;
        boolean clearable = accessor.getAnnotation(Clearable.class) != null;
        if ((jsonText && type != Scalar.STRING) || (clearable && type != Scalar.BOOLEAN)) {
            throw new InvalidSchemaException(accessor, "Put @JsonText on a String and @Clearable on a boolean only.");
        }
        boolean notInSuccessor = accessor.getAnnotation(NotInSuccessor.class) != null;
        if (notInSuccessor && presence != Presence.OPTIONAL && presence != Presence.NULLABLE) {
            throw new InvalidSchemaException(
                    accessor, "A successor lacks this field, so it may be absent. Return an Optional.");
        }
        return new FieldModel(
                wireName(accessor, attribute),
                attribute,
                accessor.getSimpleName().toString(),
                type,
                presence,
                notes.javadoc(accessor),
                jsonText,
                clearable,
                notInSuccessor,
                fallback(accessor, type, presence));
    }

    /** The wire name of an accessor, an enum constant or a member of a union. */
    static String wireName(Element named, String javaName) {
        WireName renamed = named.getAnnotation(WireName.class);
        if (renamed != null && renamed.value().isEmpty()) {
            throw new InvalidSchemaException(named, "A wire name cannot be empty. Give one, or drop @WireName.");
        }
        return renamed == null ? javaName : renamed.value();
    }

    private static @Nullable String fallback(ExecutableElement accessor, FieldType type, Presence presence) {
        Fallback fallback = accessor.getAnnotation(Fallback.class);
        if (fallback == null) {
            return null;
        }
        String json = fallback.value();
        boolean fits = (type == Scalar.BOOLEAN && json.matches("true|false"))
                || (type == Scalar.LONG && json.matches("0|[1-9][0-9]*"))
                || (type == Scalar.STRING_MAP && json.equals("{}"));
        if (!fits || presence != Presence.REQUIRED) {
            throw new InvalidSchemaException(
                    accessor,
                    "Put @Fallback on a required boolean, long or StringMap, with true, false, digits or {}.");
        }
        return json;
    }

    void checkIgnorable(ExecutableElement accessor) {
        if (presence(accessor) == Presence.REQUIRED) {
            throw new InvalidSchemaException(
                    accessor, "A reader has no value for an ignored field. Return an Optional, or give a default.");
        }
    }

    private static void checkSignature(ExecutableElement accessor) {
        if (!accessor.getParameters().isEmpty()
                || !accessor.getTypeParameters().isEmpty()
                || !accessor.getThrownTypes().isEmpty()
                || accessor.getReturnType().getKind() == TypeKind.VOID) {
            throw new InvalidSchemaException(
                    accessor,
                    "An accessor returns a value, and has no parameters, type parameters or throws clause."
                            + " Make this a default method if it is not a field.");
        }
    }

    private static String attributeName(ExecutableElement accessor) {
        String name = accessor.getSimpleName().toString();
        int prefix = name.startsWith("get") ? 3 : name.startsWith("is") ? 2 : 0;
        if (prefix == 0 || name.length() == prefix || !Character.isUpperCase(name.charAt(prefix))) {
            throw new InvalidSchemaException(
                    accessor,
                    "Name this accessor get" + Character.toUpperCase(name.charAt(0)) + name.substring(1)
                            + "(), or make it a default method if it is not a field.");
        }
        String property = name.substring(prefix);
        if (prefix == 2 && accessor.getReturnType().getKind() != TypeKind.BOOLEAN) {
            throw new InvalidSchemaException(
                    accessor, "Only a boolean accessor starts with \"is\". Name this one get" + property + "().");
        }
        String attribute = Character.toLowerCase(property.charAt(0)) + property.substring(1);
        if (SourceVersion.isKeyword(attribute)) {
            throw new InvalidSchemaException(
                    accessor,
                    "A builder method cannot be called " + attribute + ". Rename the accessor, and add @WireName(\""
                            + attribute + "\").");
        }
        return attribute;
    }

    private Presence presence(ExecutableElement accessor) {
        boolean optional = TypeResolver.is(accessor.getReturnType(), Optional.class);
        boolean nullable = notes.isNullable(accessor);
        boolean defaulted = Declarations.has(accessor, Declarations.DEFAULT);
        if ((optional && nullable) || (defaulted && (optional || nullable))) {
            throw new InvalidSchemaException(
                    accessor, "Say in one way that a field may be absent: Optional, @Nullable or @Value.Default.");
        }
        if (optional) {
            return Presence.OPTIONAL;
        }
        // Beside a fallback, a default serves only the builder.
        boolean onWire = defaulted && accessor.getAnnotation(Fallback.class) == null;
        return nullable ? Presence.NULLABLE : onWire ? Presence.DEFAULTED : Presence.REQUIRED;
    }
}
