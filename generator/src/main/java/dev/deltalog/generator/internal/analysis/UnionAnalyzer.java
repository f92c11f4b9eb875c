package dev.deltalog.generator.internal.analysis;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Checks a union, and what it asks of its members. */
final class UnionAnalyzer {
    private UnionAnalyzer() {}

    static boolean isUnion(TypeElement type) {
        return !discriminatorOf(type).isEmpty();
    }

    static String discriminatorOf(TypeElement type) {
        WireType options = type.getAnnotation(WireType.class);
        return options == null ? "" : options.discriminator();
    }

    /** The schemas that a union permits. */
    static List<TypeElement> membersOf(TypeElement union) {
        WireType options = union.getAnnotation(WireType.class);
        if (!union.getModifiers().contains(Modifier.SEALED)
                || options.freeForm()
                || options.oneOf()
                || options.array()
                || options.otherwise()) {
            throw new InvalidSchemaException(
                    union,
                    "A union is a sealed interface that permits its members' schemas, and sets no option but its discriminator.");
        }
        List<TypeElement> members = new ArrayList<>();
        // Members are column names in Parquet, where case does not count.
        Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        names.put(options.discriminator(), "the discriminator");
        names.put(options.discriminator() + "_json", "a column that Parquet needs");
        for (TypeMirror permitted : union.getPermittedSubclasses()) {
            TypeElement member = permitted.getKind() == TypeKind.DECLARED ? TypeResolver.elementOf(permitted) : null;
            if (member == null || member.getAnnotation(WireType.class) == null || isUnion(member)) {
                throw new InvalidSchemaException(
                        union,
                        "A union permits only the @WireType schemas of records, which " + permitted + " is not.");
            }
            if (isOtherwise(member)) {
                if (members.stream().anyMatch(UnionAnalyzer::isOtherwise)) {
                    throw new InvalidSchemaException(member, "Only one member of a union can say otherwise = true.");
                }
            } else {
                String earlier = names.put(tagOf(member), member.getSimpleName().toString());
                if (earlier != null) {
                    throw InvalidSchemaException.clash(member, tagOf(member), earlier);
                }
            }
            members.add(member);
        }
        return members;
    }

    /** Checks a record against the union that it belongs to, if any, and says how that names it. */
    static Optional<RecordModel.Tag> tagFor(TypeElement schema, List<FieldModel> fields, boolean keepsUnknownFields) {
        List<String> discriminators = schema.getInterfaces().stream()
                .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                .map(parent -> discriminatorOf(TypeResolver.elementOf(parent)))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (discriminators.isEmpty()) {
            if (isOtherwise(schema) || schema.getAnnotation(WireName.class) != null) {
                throw new InvalidSchemaException(
                        schema,
                        "Only a member of a union takes @WireName or otherwise = true. Let it extend the union.");
            }
            return Optional.empty();
        }
        WireType options = schema.getAnnotation(WireType.class);
        if (discriminators.size() > 1 || options.freeForm() || options.array()) {
            throw new InvalidSchemaException(
                    schema,
                    "A member of a union has one discriminator, and is not free-form or an array. Hold it in a field of another record.");
        }
        String discriminator = discriminators.get(0);
        Optional<FieldModel> namesake = fields.stream()
                .filter(field -> field.wireName().equals(discriminator))
                .findFirst();
        if (!isOtherwise(schema)) {
            if (namesake.isPresent()) {
                throw new InvalidSchemaException(
                        schema,
                        namesake.get().getter() + "() has the name of the discriminator, which the codec writes."
                                + " Drop it, or give it another name with @WireName.");
            }
            return Optional.of(new RecordModel.Tag(discriminator, tagOf(schema)));
        }
        if (!keepsUnknownFields
                || namesake.filter(field -> field.type() == FieldType.Scalar.STRING && field.isRequiredOnWire())
                        .isEmpty()) {
            throw new InvalidSchemaException(
                    schema,
                    "The member that takes all other names must keep them. Let it extend Extensible, and give it a"
                            + " required String field named \"" + discriminator + "\".");
        }
        return Optional.empty();
    }

    private static boolean isOtherwise(TypeElement schema) {
        return schema.getAnnotation(WireType.class).otherwise();
    }

    private static String tagOf(TypeElement member) {
        return FieldAnalyzer.wireName(member, SchemaAnalyzer.valueOf(member).simpleName());
    }
}
