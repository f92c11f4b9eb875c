package dev.deltalog.generator.internal.arbitraries;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.FieldType.Scalar;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Emits one method for each wire type, which drives its builder with the arbitraries of its fields. */
final class ArbitrariesEmitter {
    private static final ClassName ARBITRARY = ClassName.get("net.jqwik.api", "Arbitrary");
    private static final ClassName ARBITRARIES = ARBITRARY.peerClass("Arbitraries");
    private static final ClassName BUILDERS = ARBITRARY.peerClass("Builders");
    private static final ClassName REFUSAL = Support.STRING_MAP.peerClass("DeltaLogException");

    private ArbitrariesEmitter() {}

    static TypeSpec emit(List<RecordModel> declared, ClassName leaves) {
        List<RecordModel> models = declared.stream()
                .flatMap(model -> model.withNested().stream())
                .distinct()
                .toList();
        return TypeSpec.classBuilder("ModelArbitraries")
                .addJavadoc("Random values of each wire type, with leaves from a {@link $T}.\n", leaves)
                .addModifiers(PUBLIC, FINAL)
                .addField(leaves, "leaves", PRIVATE, FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PUBLIC)
                        .addParameter(leaves, "leaves")
                        .addStatement("this.leaves = leaves")
                        .build())
                .addMethods(models.stream().map(ArbitrariesEmitter::valuesOf).toList())
                .addMethod(byCodec(models))
                .build();
    }

    private static MethodSpec valuesOf(RecordModel model) {
        CodeBlock values = model.oneOf() ? oneFieldAtATime(model) : built(model, allFields(model));
        return MethodSpec.methodBuilder(methodName(model))
                .addModifiers(PUBLIC)
                .returns(ParameterizedTypeName.get(ARBITRARY, model.value()))
                .addCode("return $L;\n", values)
                .build();
    }

    private static CodeBlock allFields(RecordModel model) {
        return model.fields().stream()
                .map(field -> use(field, field.presence() != Presence.REQUIRED))
                .collect(CodeBlock.joining(""));
    }

    private static CodeBlock oneFieldAtATime(RecordModel model) {
        CodeBlock choices = Stream.concat(
                        model.fields().stream().map(field -> use(field, false)), Stream.of(CodeBlock.of("")))
                .map(fields -> built(model, fields))
                .collect(CodeBlock.joining(",\n"));
        return CodeBlock.of("$T.oneOf($T.of(\n$>$>$L$<$<))", ARBITRARIES, List.class, choices);
    }

    // A value that its own check refuses is drawn again.
    private static CodeBlock built(RecordModel model, CodeBlock fields) {
        CodeBlock.Builder chain = CodeBlock.builder()
                .add("$T.withBuilder($T::builder)$>$>", BUILDERS, model.value())
                .add(fields);
        if (model.keepsUnknownFields()) {
            chain.add(
                    "\n.use(leaves.unknownFields($T.FIELDS)).in($T::unknownFields)",
                    model.jsonCodec(),
                    model.builder());
        }
        return chain.add("\n.build($T::build)\n.ignoreException($T.class)$<$<", model.builder(), REFUSAL)
                .build();
    }

    private static CodeBlock use(FieldModel field, boolean sometimes) {
        return CodeBlock.of(
                "\n.use($L)$L.in((builder, value) -> builder.$N(value))",
                arbitraryOf(field.type()),
                sometimes ? ".withProbability(0.5)" : "",
                field.attribute());
    }

    private static CodeBlock arbitraryOf(FieldType type) {
        if (type instanceof FieldType.ListOf list) {
            return CodeBlock.of("leaves.lists($L)", arbitraryOf(list.element()));
        }
        if (type instanceof FieldType.Nested nested) {
            return CodeBlock.of("$N()", methodName(nested.record()));
        }
        return CodeBlock.of("leaves.$Ls()", uncapitalized(((Scalar) type).javaType()));
    }

    private static MethodSpec byCodec(List<RecordModel> models) {
        TypeName any = WildcardTypeName.subtypeOf(Object.class);
        TypeName map = ParameterizedTypeName.get(
                ClassName.get(Map.class),
                ParameterizedTypeName.get(Support.JSON_CODEC, any),
                ParameterizedTypeName.get(ARBITRARY, any));
        MethodSpec.Builder method = MethodSpec.methodBuilder("byCodec")
                .addJavadoc("The values of every type, under that type's codec.\n")
                .addModifiers(PUBLIC)
                .returns(map)
                .addStatement("$T all = new $T<>()", map, LinkedHashMap.class);
        for (RecordModel model : models) {
            method.addStatement("all.put($T.CODEC, $N())", model.jsonCodec(), methodName(model));
        }
        return method.addStatement("return all").build();
    }

    private static String methodName(RecordModel model) {
        return uncapitalized(model.value());
    }

    private static String uncapitalized(ClassName type) {
        String name = type.simpleName();
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
