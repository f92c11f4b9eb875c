package dev.deltalog.generator.internal.json;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.FieldType.Container;
import dev.deltalog.generator.internal.analysis.FieldType.Converted;
import dev.deltalog.generator.internal.analysis.FieldType.Nested;
import dev.deltalog.generator.internal.analysis.FieldType.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The code that reads and writes one field's value, and the members of the codec that this code needs. */
record ValueCode(FieldModel field) {
    // FreeForm tells these from a tree directly. Any other type goes through its text.
    private static final Set<FieldType> SEEN_IN_TREES = Set.of(
            Scalar.STRING,
            Scalar.BOOLEAN,
            Scalar.INT,
            Scalar.LONG,
            Scalar.DOUBLE,
            Scalar.STRING_MAP,
            Scalar.JSON_OBJECT,
            Scalar.JSON_VALUE);

    /** An expression that reads the value from {@code in}. */
    CodeBlock read() {
        if (field.jsonText()) {
            return CodeBlock.of("in.readJsonText()");
        }
        return field.clearable() ? CodeBlock.of("in.readClearable()") : read(field.type(), field.attribute());
    }

    /** Statements that write the value to {@code out}. */
    CodeBlock write() {
        return write(field.type(), Accessors.present("value", field), 0);
    }

    /** Statements that write a list's or a set's elements, without the brackets. */
    CodeBlock writeElements() {
        return writeElements(((Container) field.type()).element(), Accessors.present("value", field), 1);
    }

    /** For a free-form record, an expression for the {@code Optional} value that {@code json} stands for. */
    CodeBlock typedView() {
        return SEEN_IN_TREES.contains(field.type())
                ? CodeBlock.of("$T.as$L(json)", Support.FREE_FORM, ((Scalar) field.type()).helper())
                : CodeBlock.of("$N(json)", typedViewMethod());
    }

    void addMembersTo(TypeSpec.Builder codec, boolean freeForm) {
        if (freeForm && !SEEN_IN_TREES.contains(field.type())) {
            codec.addMethod(typedViewMethod());
        }
        String name = field.attribute();
        for (FieldType type = field.type(); type instanceof Container container; type = container.element()) {
            name = readerName(container, name);
            codec.addMethod(reader(container, name));
        }
        if (field.type().innermost() instanceof Converted converted) {
            TypeName type = ParameterizedTypeName.get(
                    Support.CONVERSION, converted.javaType(), converted.stored().javaType());
            codec.addField(FieldSpec.builder(type, conversion(), PRIVATE, STATIC, FINAL)
                    .initializer(converted.conversion())
                    .build());
        }
    }

    private MethodSpec typedViewMethod() {
        return MethodSpec.methodBuilder(field.attribute() + "_typed")
                .addModifiers(PRIVATE, STATIC)
                .returns(ParameterizedTypeName.get(
                        ClassName.get(Optional.class), field.type().javaType()))
                .addParameter(Support.JSON_VALUE, "json")
                .addCode("return $T.as(json, in -> $L, value -> out -> {\n$>", Support.FREE_FORM, read())
                .addCode(write(field.type(), CodeBlock.of("value"), 0))
                .addCode("$<});\n")
                .build();
    }

    private CodeBlock read(FieldType type, String name) {
        if (type instanceof Container container) {
            return CodeBlock.of("$N(in)", readerName(container, name));
        }
        if (type instanceof Nested nested) {
            return CodeBlock.of("$T.CODEC.read(in)", nested.model().jsonCodec());
        }
        if (type instanceof Converted converted) {
            return CodeBlock.of("$N.decode($L)", conversion(), read(converted.stored(), name));
        }
        return CodeBlock.of("in.read$L()", ((Scalar) type).helper());
    }

    // These are loops because linking a lambda slows the start of a new JVM.
    private MethodSpec reader(Container container, String name) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(PRIVATE, STATIC)
                .returns(container.javaType())
                .addParameter(Support.JSON_INPUT, "in")
                .addException(IOException.class);
        CodeBlock element = read(container.element(), name);
        if (container.kind() == Container.Kind.MAP) {
            return method.addStatement("$T map = new $T<>()", container.javaType(), LinkedHashMap.class)
                    .addStatement("in.beginMap()")
                    .beginControlFlow("for (String key = in.nextKey(map); key != null; key = in.nextKey(map))")
                    .addStatement("map.put(key, $L)", element)
                    .endControlFlow()
                    .addStatement("return $T.unmodifiableMap(map)", Collections.class)
                    .build();
        }
        boolean set = container.kind() == Container.Kind.SET;
        return method.addStatement(
                        "$T elements = new $T<>()", container.javaType(), set ? LinkedHashSet.class : ArrayList.class)
                .addStatement("in.beginArray()")
                .beginControlFlow("while (in.nextElement())")
                .addStatement("elements.add($L)", element)
                .endControlFlow()
                .addStatement(
                        "return $T.$L(elements)",
                        set ? Collections.class : List.class,
                        set ? "unmodifiableSet" : "copyOf")
                .build();
    }

    private CodeBlock write(FieldType type, CodeBlock value, int depth) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (type instanceof Container container) {
            return writeEach(container, value, depth + 1);
        } else if (type instanceof Converted converted) {
            return write(converted.stored(), CodeBlock.of("out.encode($N, $L)", conversion(), value), depth);
        } else if (type instanceof Nested nested) {
            code.addStatement("$T.CODEC.write(out, $L)", nested.model().jsonCodec(), value);
        } else {
            code.addStatement("out.write$L($L)", ((Scalar) type).helper(), value);
        }
        return code.build();
    }

    private CodeBlock writeEach(Container container, CodeBlock value, int depth) {
        FieldType element = container.element();
        if (container.kind() == Container.Kind.MAP) {
            String each = "element" + depth;
            return CodeBlock.builder()
                    .addStatement("out.beginObject()")
                    .beginControlFlow(
                            "for ($T<String, $T> $N : $L.entrySet())", Map.Entry.class, element.javaType(), each, value)
                    .addStatement("out.key($N.getKey())", each)
                    .add(write(element, CodeBlock.of("$N.getValue()", each), depth))
                    .endControlFlow()
                    .addStatement("out.endObject()")
                    .build();
        }
        return CodeBlock.builder()
                .addStatement("out.beginArray()")
                .add(writeElements(element, value, depth))
                .addStatement("out.endArray()")
                .build();
    }

    private CodeBlock writeElements(FieldType element, CodeBlock value, int depth) {
        String each = "element" + depth;
        return CodeBlock.builder()
                .beginControlFlow("for ($T $N : $L)", element.javaType(), each, value)
                .add(write(element, CodeBlock.of("$N", each), depth))
                .endControlFlow()
                .build();
    }

    private String conversion() {
        return field.attribute() + "Conversion";
    }

    // The underscore keeps the inner list of "rows" apart from the list of "rowsList".
    private static String readerName(Container container, String outer) {
        return outer + "_" + container.kind().word();
    }
}
