package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.model.AddFileSchema;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.internal.json.RecordShape;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the Java source that declares unknown fields. Its names clash neither with the model's nor with each other. */
final class DeclarationWriter {
    private static final int MAX_NEW_SCHEMAS_PER_FIELD = 8;
    private static final String SCHEMA = """
            package %1$s;

            import dev.deltalog.generator.WireType;
            import %1$s.internal.json.%2$sJson;
            import java.util.Optional;
            import org.immutables.value.Value;

            /** Say here what this means. */
            @Value.Immutable
            @WireType%6$s
            @%2$sJson.Binding
            %5$spublic sealed interface %2$sSchema extends %3$s permits %2$s {
            %4$s}
            """;
    private static final String REPLAYED = """
            // Also add %sSchema to the types that Action permits.
            // This is a guess from the names of its fields. Check it against the specification.
            // If a flag ends what an action set, name it too: @Replayed(key = "...", removal = "...")
            @Replayed%s
            """;

    private static final String NOT_COPIED = """
            // If remove() should carry it, declare it in RemoveFileSchema too, in place of this annotation.
            @dev.deltalog.generator.NotCopied
            """;

    private static final String NOT_IN_SUCCESSOR = """
            // If the new add of removeRows, a restore or a clone must not have it, add @dev.deltalog.generator.NotInSuccessor
            """;

    private static final String ENTRIES = """
                /** Say here what this means. */
                java.util.List<%s> getEntries();
            """;

    private final RecordShape envelope;
    private final String modelPackage;
    private final Map<Class<?>, MemberNames> names = new HashMap<>();
    private final Map<InferredType, String> declaredTypes = new HashMap<>();
    private final Set<String> newTypes = new HashSet<>();
    private Map<String, String> newSchemas = new LinkedHashMap<>();

    DeclarationWriter(RecordShape envelope) {
        this.envelope = envelope;
        this.modelPackage = envelope.schema().getPackageName();
    }

    /** What a new record is for. An envelope is an element of an array that holds one action, as a line of the log does. */
    private enum Role {
        FIELD,
        ACTION,
        ENVELOPE
    }

    record Declaration(String type, String schemaName, Optional<String> accessor, Map<String, String> newSchemas) {}

    /** @param isAddsAlone whether it is a field of the add that no remove has */
    Declaration declare(RecordShape owner, String wireName, InferredType inferred, boolean isAddsAlone) {
        newSchemas = new LinkedHashMap<>();
        MemberNames taken = names.computeIfAbsent(owner.schema(), schema -> new MemberNames(schema, owner.fields()));
        String property = taken.claimProperty(wireName);
        boolean isAction = owner.schema().equals(envelope.schema());
        boolean fitsAction = inferred.kind() == InferredType.Kind.LIST
                || (inferred.kind() == InferredType.Kind.OBJECT && !inferred.hasTooManyMembers());
        String type = declaredTypes.computeIfAbsent(
                inferred, first -> isAction && fitsAction ? newAction(property, first) : typeOf(property, first));
        String annotations =
                (owner.schema() == AddFileSchema.class ? NOT_IN_SUCCESSOR : "") + (isAddsAlone ? NOT_COPIED : "");
        boolean declarable = taken.claimWireName(wireName) && (fitsAction || !isAction);
        return new Declaration(
                type,
                owner.schema().getSimpleName(),
                declarable ? Optional.of(accessor(wireName, property, type, annotations)) : Optional.empty(),
                declarable ? Collections.unmodifiableMap(newSchemas) : Map.of());
    }

    // Types are fully qualified, so that the text compiles in any schema without a new import.
    private static String accessor(String wireName, String property, String type, String annotations) {
        String renaming = JavaText.uncapitalized(property).equals(wireName)
                ? ""
                : "@dev.deltalog.generator.WireName(" + JavaText.literal(wireName) + ")\n";
        return "/** Say here what this means. */\n" + annotations + renaming + "java.util.Optional<"
                + type.replace("List<", "java.util.List<") + "> get" + property + "();";
    }

    private String typeOf(String property, InferredType inferred) {
        return switch (inferred.kind()) {
            case STRING -> "String";
            case BOOLEAN -> "Boolean";
            case INT -> "Integer";
            case LONG -> "Long";
            case DOUBLE -> "Double";
            case UNSEEN, ANY -> "JsonValue";
            case LIST ->
                inferred.element().kind() == InferredType.Kind.LIST
                        ? "JsonValue"
                        : "List<" + typeOf(property, inferred.element()) + ">";
            case OBJECT -> {
                if (inferred.isStringMap()) {
                    yield "StringMap";
                }
                boolean tooLarge = inferred.hasTooManyMembers() || newSchemas.size() >= MAX_NEW_SCHEMAS_PER_FIELD;
                yield tooLarge ? "JsonObject" : newRecord(property, inferred, Role.FIELD);
            }
        };
    }

    private String elementTypeOf(String property, InferredType element) {
        return element.kind() == InferredType.Kind.LIST ? "JsonValue" : typeOf(property, element);
    }

    private String newAction(String property, InferredType inferred) {
        if (inferred.kind() == InferredType.Kind.OBJECT) {
            return newRecord(property, inferred, Role.ACTION);
        }
        String name = claimSchema(property, "Action");
        InferredType element = inferred.element();
        boolean holdsActions = element.isEnvelope()
                && element.members().entrySet().stream()
                        .anyMatch(member ->
                                knownAction(member.getKey(), member.getValue()).isPresent());
        String entry = holdsActions
                ? newRecord(property + "Entry", element, Role.ENVELOPE)
                : elementTypeOf(property + "Entry", element);
        String source = SCHEMA.formatted(
                modelPackage, name, "Action", ENTRIES.formatted(entry), REPLAYED.formatted(name, ""), "(array = true)");
        newSchemas.put(name + "Schema.java", source.replace("import java.util.Optional;\n", ""));
        return name;
    }

    private String newRecord(String property, InferredType inferred, Role role) {
        boolean isAction = role == Role.ACTION;
        String name = claimSchema(property, isAction ? "Action" : "Record");
        MemberNames taken = new MemberNames(Extensible.class, List.of());
        StringBuilder body = new StringBuilder();
        Map<String, InferredType.Kind> declared = new LinkedHashMap<>();
        inferred.members().forEach((wireName, member) -> {
            if (taken.claimWireName(wireName)) {
                String inner = taken.claimProperty(wireName);
                String type = knownAction(wireName, member)
                        .filter(unused -> role == Role.ENVELOPE)
                        .orElseGet(() -> typeOf(inner, member));
                declared.put(wireName, member.kind());
                body.append(body.isEmpty() ? "" : "\n")
                        .append(accessor(wireName, inner, type, "")
                                .replace("\njava.util.Optional<", "\nOptional<")
                                .indent(4));
            }
        });
        newSchemas.put(
                name + "Schema.java",
                SCHEMA.formatted(
                        modelPackage,
                        name,
                        isAction ? "Action, Extensible" : "Extensible",
                        body,
                        isAction ? REPLAYED.formatted(name, ReplayGuess.arguments(declared)) : "",
                        role == Role.ENVELOPE ? "(oneOf = true)" : ""));
        return name;
    }

    /** The model's class for an object under the name of one of its actions. */
    private Optional<String> knownAction(String wireName, InferredType inferred) {
        return Optional.ofNullable(envelope.parts().get(wireName))
                .filter(part -> part.depth() == 0 && inferred.kind() == InferredType.Kind.OBJECT)
                .map(part -> part.shape().get().schema().getSimpleName().replaceFirst("Schema$", ""));
    }

    /** Names a new schema, and keeps its place before those that it nests. The suffix keeps it from hiding a JDK class. */
    private String claimSchema(String property, String suffix) {
        String name =
                claimTypeName(property.endsWith(suffix) && !property.equals(suffix) ? property : property + suffix);
        newSchemas.put(name + "Schema.java", "");
        return name;
    }

    private String claimTypeName(String plain) {
        String name = plain;
        for (int attempt = 2;
                envelope.schema().getResource(name + ".class") != null || !newTypes.add(name);
                attempt++) {
            name = plain + attempt;
        }
        return name;
    }
}
