package dev.deltalog.generator.internal.analysis;

/**
 * One accessor, analysed.
 *
 * @param attribute the name of its builder method
 * @param javadoc empty when the schema was read from a class file
 * @param jsonText see {@link dev.deltalog.generator.internal.hints.JsonText}
 * @param clearable see {@link dev.deltalog.generator.internal.hints.Clearable}
 */
public record FieldModel(
        String wireName,
        String attribute,
        String getter,
        FieldType type,
        Presence presence,
        String javadoc,
        boolean jsonText,
        boolean clearable) {

    /** The name of the value class's copy method for this field. */
    public String wither() {
        return "with" + Character.toUpperCase(attribute.charAt(0)) + attribute.substring(1);
    }

    /** How a field's absence on the wire shows in Java. */
    public enum Presence {
        /** It is an error. */
        REQUIRED,
        /** The getter gives an empty {@code Optional}. */
        OPTIONAL,
        /** The getter gives null. */
        NULLABLE,
        /** The getter gives its {@code @Value.Default}. */
        DEFAULTED
    }
}
