package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One accessor, analysed.
 *
 * @param attribute the name of its builder method
 * @param jsonText see {@link dev.deltalog.generator.internal.hints.JsonText}
 * @param clearable see {@link dev.deltalog.generator.internal.hints.Clearable}
 * @param notInSuccessor see {@link dev.deltalog.generator.NotInSuccessor}
 * @param fallback see {@link dev.deltalog.generator.internal.hints.Fallback}
 */
public record FieldModel(
        String wireName,
        String attribute,
        String getter,
        FieldType type,
        Presence presence,
        String javadoc,
        boolean jsonText,
        boolean clearable,
        boolean notInSuccessor,
        @Nullable String fallback) {

    /** Whether a reader refuses a record that lacks this field. */
    public boolean isRequiredOnWire() {
        return presence == Presence.REQUIRED && fallback == null;
    }

    /** Whether a builder needs a record for this field. A collection that is not set is empty. */
    public boolean needsRecord() {
        return presence == Presence.REQUIRED && type instanceof FieldType.Nested;
    }

    boolean canBeBuiltInside(Set<ClassName> enclosing) {
        return !needsRecord() || ((FieldType.Nested) type).model().canBeBuiltInside(enclosing);
    }

    /** The Java expression for the fallback value of a field that has one. */
    public CodeBlock fallbackCode() {
        return type == FieldType.Scalar.STRING_MAP
                ? CodeBlock.of("$T.of()", type.javaType())
                : CodeBlock.of(type == FieldType.Scalar.LONG ? "$LL" : "$L", fallback);
    }

    /** The name of the value class's copy method for this field. */
    public String wither() {
        return "with" + Character.toUpperCase(attribute.charAt(0)) + attribute.substring(1);
    }

    /** How a field's absence on the wire shows in Java. */
    public enum Presence {
        /** It is an error, unless the field has a fallback. */
        REQUIRED,
        /** The getter gives an empty {@code Optional}. */
        OPTIONAL,
        /** The getter gives null. */
        NULLABLE,
        /** The getter gives its {@code @Value.Default}. */
        DEFAULTED
    }
}
