package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import dev.deltalog.generator.CodecPackage;
import dev.deltalog.generator.WireIgnore;
import dev.deltalog.generator.WireType;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.MirroredTypeException;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;

/**
 * Checks a schema interface, from source or from a class file, and describes it. Use a new instance in each round of
 * annotation processing.
 */
public final class SchemaAnalyzer {
    static final String SUFFIX = "Schema";

    // Readers note the fields that they have seen in the bits of one long.
    private static final int MAX_FIELDS = Long.SIZE;

    private final Elements elements;
    private final Set<String> sources;
    private final Map<TypeElement, SchemaModel> analysed = new HashMap<>();
    private final Set<TypeElement> inProgress = new HashSet<>();

    /** @param sources the qualified names of the types that are being compiled */
    public SchemaAnalyzer(ProcessingEnvironment environment, Set<String> sources) {
        this.elements = environment.getElementUtils();
        this.sources = sources;
    }

    /** Describes the record or the union, or throws {@link InvalidSchemaException}. */
    public SchemaModel analyze(TypeElement schema) {
        SchemaModel model = analysed.get(schema);
        if (model == null) {
            inProgress.add(schema);
            try {
                checkDeclaration(schema);
                model = UnionAnalyzer.isUnion(schema) ? describeUnion(schema) : describeRecord(schema);
            } finally {
                inProgress.remove(schema);
            }
            analysed.put(schema, model);
        }
        if (inProgress.isEmpty()) {
            checkEnds(model);
        }
        return model;
    }

    /**
     * Describes the schema that a {@code Class} element of an annotation names.
     *
     * @param classElement reads that element, such as {@code annotation::value}
     */
    public SchemaModel analyzeNamedBy(Element annotated, Runnable classElement) {
        try {
            classElement.run();
        } catch (MirroredTypeException e) {
            // The compiler cannot load the class, so it passes the type inside this exception.
            if (e.getTypeMirror().getKind() == TypeKind.DECLARED
                    && ((DeclaredType) e.getTypeMirror()).asElement() instanceof TypeElement schema
                    && schema.getAnnotation(WireType.class) != null) {
                return analyze(schema);
            }
        }
        throw new InvalidSchemaException(annotated, "Name an interface that is annotated with @WireType here.");
    }

    /** The accessor of a field, for an error to point at. */
    public Element accessorOf(RecordModel owner, FieldModel field) {
        return Declarations.accessors(elements.getTypeElement(owner.schema().canonicalName())).stream()
                .filter(accessor -> accessor.getSimpleName().contentEquals(field.getter()))
                .findFirst()
                .orElseThrow();
    }

    /** Refers to a schema from inside the one that is being described. */
    FieldType.Nested nested(TypeElement schema) {
        if (!inProgress.contains(schema)) {
            analyze(schema);
        }
        return new FieldType.Nested(
                valueOf(schema), () -> analysed.containsKey(schema) ? analysed.get(schema) : analyze(schema));
    }

    static ClassName valueOf(TypeElement schema) {
        ClassName name = ClassName.get(schema);
        return UnionAnalyzer.isUnion(schema)
                ? name
                : name.peerClass(name.simpleName().replaceFirst(SUFFIX + "$", ""));
    }

    private void checkEnds(SchemaModel model) {
        if (model instanceof RecordModel record) {
            for (FieldModel field : record.fields()) {
                if (!field.canBeBuiltInside(Set.of(record.value()))) {
                    throw new InvalidSchemaException(
                            accessorOf(record, field),
                            "This field leads to a record that must contain itself, so no value could be built."
                                    + " Return an Optional or a collection somewhere on the way.");
                }
            }
        }
    }

    private UnionModel describeUnion(TypeElement union) {
        return new UnionModel(
                ClassName.get(union),
                codecPackageOf(union),
                notesOn(union).typeJavadoc(union),
                UnionAnalyzer.discriminatorOf(union),
                UnionAnalyzer.membersOf(union).stream().map(this::nested).toList());
    }

    private RecordModel describeRecord(TypeElement schema) {
        WireType options = schema.getAnnotation(WireType.class);
        ClassName name = ClassName.get(schema);
        SourceNotes notes = notesOn(schema);
        FieldAnalyzer fieldAnalyzer = new FieldAnalyzer(this, elements, notes);
        List<FieldModel> fields = new ArrayList<>();
        boolean keepsUnknownFields = false;
        for (ExecutableElement accessor : notes.inSourceOrder(Declarations.accessors(schema))) {
            if (isUnknownFields(accessor)) {
                keepsUnknownFields = true;
            } else if (accessor.getAnnotation(WireIgnore.class) != null) {
                if (isInSource(name)) {
                    fieldAnalyzer.checkIgnorable(accessor);
                }
            } else {
                FieldModel field = fieldAnalyzer.analyze(accessor);
                checkFits(field, accessor, fields, options);
                fields.add(field);
            }
        }
        if (options.freeForm() && !keepsUnknownFields) {
            throw new InvalidSchemaException(
                    schema, "A free-form type must keep what it cannot type. Let it extend Extensible.");
        }
        if (options.array()) {
            checkArray(schema, fields, keepsUnknownFields);
        }
        return new RecordModel(
                name,
                valueOf(schema),
                codecPackageOf(schema),
                notes.typeJavadoc(schema),
                List.copyOf(fields),
                keepsUnknownFields,
                options.freeForm(),
                options.oneOf(),
                options.array(),
                UnionAnalyzer.tagFor(schema, fields, keepsUnknownFields));
    }

    /** Whether the type is being compiled, rather than read from a class file. */
    public boolean isInSource(ClassName type) {
        return sources.contains(type.topLevelClassName().canonicalName());
    }

    /** The notes on a schema or an enum. */
    SourceNotes notesOn(TypeElement type) {
        if (isInSource(ClassName.get(type))) {
            return SourceNotes.fromSource(elements);
        }
        ClassName carrier = type.getKind() == ElementKind.ENUM
                ? SourceNotes.carrierFor(ClassName.get(type))
                : ClassName.get(codecPackageOf(type), valueOf(type).simpleName() + "Json");
        return SourceNotes.carriedBy(carrier, elements);
    }

    private String codecPackageOf(TypeElement schema) {
        CodecPackage elsewhere = elements.getPackageOf(schema).getAnnotation(CodecPackage.class);
        return elsewhere == null ? ClassName.get(schema).packageName() : elsewhere.value();
    }

    private static boolean isUnknownFields(ExecutableElement accessor) {
        return accessor.getSimpleName().contentEquals("getUnknownFields")
                && accessor.getReturnType().toString().equals(Support.UNKNOWN_FIELDS.canonicalName());
    }

    private static void checkDeclaration(TypeElement schema) {
        String name = schema.getSimpleName().toString();
        if (schema.getKind() != ElementKind.INTERFACE
                || schema.getNestingKind() != NestingKind.TOP_LEVEL
                || !schema.getModifiers().contains(Modifier.PUBLIC)
                || !schema.getTypeParameters().isEmpty()) {
            throw new InvalidSchemaException(
                    schema, "Declare " + name + " as a public top-level interface without type parameters.");
        }
        if (UnionAnalyzer.isUnion(schema)) {
            return;
        }
        if (!name.endsWith(SUFFIX) || name.equals(SUFFIX)) {
            throw new InvalidSchemaException(
                    schema, "Rename " + name + " to " + name + SUFFIX + ": its value class takes the plain name.");
        }
        if (!Declarations.has(schema, Declarations.IMMUTABLE)) {
            throw new InvalidSchemaException(
                    schema, "Annotate " + name + " with @Value.Immutable, which generates its value class.");
        }
    }

    private static void checkArray(TypeElement schema, List<FieldModel> fields, boolean keepsUnknownFields) {
        if (keepsUnknownFields
                || fields.size() != 1
                || fields.get(0).presence() != Presence.REQUIRED
                || !(fields.get(0).type() instanceof FieldType.Container container)
                || container.kind() == FieldType.Container.Kind.MAP) {
            throw new InvalidSchemaException(
                    schema,
                    "An array holds its elements and nothing else. Declare one required List or Set, and do not extend Extensible.");
        }
    }

    private static void checkFits(
            FieldModel field, ExecutableElement accessor, List<FieldModel> earlier, WireType options) {
        for (FieldModel other : earlier) {
            // Engines that read checkpoints match column names without regard to case.
            if (other.wireName().equalsIgnoreCase(field.wireName())) {
                throw InvalidSchemaException.clash(accessor, field.wireName(), other.getter() + "()");
            }
        }
        if (earlier.size() == MAX_FIELDS) {
            throw new InvalidSchemaException(
                    accessor, "A wire type has at most " + MAX_FIELDS + " fields. Move some into a nested type.");
        }
        if (options.oneOf() && field.presence() != Presence.OPTIONAL) {
            throw new InvalidSchemaException(
                    accessor, "Each field of a one-of type may be absent. Return an Optional.");
        }
        boolean mayBeAbsent = field.presence() == Presence.OPTIONAL || field.presence() == Presence.NULLABLE;
        if (options.freeForm() && !mayBeAbsent) {
            throw new InvalidSchemaException(
                    accessor, "A free-form type takes any JSON, so each field may be absent. Return an Optional.");
        }
    }
}
