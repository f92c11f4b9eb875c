package dev.deltalog.generator.internal.json;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.FieldType.Container;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaModel;
import dev.deltalog.generator.internal.analysis.SourceNotes;
import dev.deltalog.generator.internal.analysis.UnionModel;
import dev.deltalog.generator.internal.documents.JsonSchemaEmitter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;

/** Assembles the class {@code FooJson} for a schema. */
final class JsonCodecEmitter {
    private JsonCodecEmitter() {}

    static TypeSpec emit(SchemaModel model, Elements classPath) {
        TypeSpec.Builder codec = TypeSpec.classBuilder(model.jsonCodec())
                .addJavadoc("Reads and writes {@link $T} as JSON.\n", model.value())
                .addAnnotation(Support.ALLOW_DEPRECATED)
                .addModifiers(PUBLIC, FINAL)
                .addSuperinterface(ParameterizedTypeName.get(Support.JSON_CODEC, model.value()))
                .addField(FieldSpec.builder(model.jsonCodec(), "CODEC", PUBLIC, STATIC, FINAL)
                        .initializer("new $T()", model.jsonCodec())
                        .build())
                .addAnnotation(SourceNotes.annotationFor(model))
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
                .addMethod(fromJson(model))
                .addMethod(toJson(model))
                .addMethod(ShapeEmitter.emit(model))
                .addMethod(jsonSchema(model))
                .addTypes(JacksonBindingEmitter.emit(model, classPath));
        if (model instanceof UnionModel union) {
            UnionEmitter.addTo(codec, union);
        } else {
            addRecordMembers(codec, (RecordModel) model);
        }
        return codec.build();
    }

    /** The start of a codec's {@code read}. */
    static MethodSpec.Builder read(SchemaModel model) {
        return MethodSpec.methodBuilder("read")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(model.value())
                .addParameter(Support.JSON_INPUT, "in")
                .addException(IOException.class);
    }

    /** The start of a codec's {@code writeFields}. */
    static MethodSpec.Builder writeFields(SchemaModel model) {
        return MethodSpec.methodBuilder("writeFields")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .addParameter(Support.JSON_OUTPUT, "out")
                .addParameter(model.value(), "value")
                .addException(IOException.class);
    }

    private static void addRecordMembers(TypeSpec.Builder codec, RecordModel model) {
        codec.addField(wireNames(model))
                .addMethods(
                        model.array()
                                ? ArrayEmitter.emit(model)
                                : List.of(JsonReadEmitter.emit(model), JsonWriteEmitter.emit(model)));
        model.fields().forEach(field -> new ValueCode(field).addMembersTo(codec, model.freeForm()));
        if (model.oneOf()) {
            codec.addMethods(OneOfEmitter.emit(model));
        }
        if (model.keepsUnknownFields() && model.fields().stream().anyMatch(field -> field.fallback() != null)) {
            codec.addMethod(missingField(model));
        }
        if (!optionalLists(model).isEmpty()) {
            codec.addMethod(withOwnLists(model));
        }
    }

    private static FieldSpec wireNames(RecordModel model) {
        CodeBlock names = Stream.concat(
                        model.fields().stream().map(FieldModel::wireName),
                        model.tag().map(RecordModel.Tag::discriminator).stream())
                .map(name -> CodeBlock.of("$S", name))
                .collect(CodeBlock.joining(",$W"));
        return FieldSpec.builder(ParameterizedTypeName.get(List.class, String.class), "FIELDS", PUBLIC, STATIC, FINAL)
                .addJavadoc("The wire names of the declared fields in order, then that of any discriminator.\n")
                .initializer("$T.of($L)", List.class, names)
                .build();
    }

    private static MethodSpec fromJson(SchemaModel model) {
        return MethodSpec.methodBuilder("fromJson")
                .addJavadoc(
                        "Parses one JSON $L, or throws a {@code DeltaLogException} that names the field.\n",
                        model instanceof RecordModel record && record.array() ? "array" : "object")
                .addModifiers(PUBLIC, STATIC)
                .returns(model.value())
                .addParameter(String.class, "json")
                .addStatement("return CODEC.parse(json, $S)", model.value().simpleName() + " JSON")
                .build();
    }

    private static MethodSpec toJson(SchemaModel model) {
        return MethodSpec.methodBuilder("toJson")
                .addJavadoc("Writes the value as one line of JSON.\n")
                .addModifiers(PUBLIC, STATIC)
                .returns(String.class)
                .addParameter(model.value(), "value")
                .addStatement("return CODEC.format(value)")
                .build();
    }

    private static MethodSpec jsonSchema(SchemaModel model) {
        ClassName schema = Support.JSON_CODEC.peerClass("WireSchema");
        List<SchemaModel> parts = model.uses().stream()
                .filter(SchemaModel.class::isInstance)
                .map(SchemaModel.class::cast)
                .distinct()
                .toList();
        // One constant could not hold the text of a large schema.
        CodeBlock lines = JsonSchemaEmitter.emitWritten(model, parts).stream()
                .map(line -> CodeBlock.of("$S", line))
                .collect(CodeBlock.joining(",\n"));
        CodeBlock references = parts.stream()
                .map(part -> CodeBlock.of("$T.CODEC::jsonSchema", part.jsonCodec()))
                .collect(CodeBlock.joining(",$W"));
        return MethodSpec.methodBuilder("jsonSchema")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(schema)
                .addStatement("$1T json = $1T.join($2S,\n$3L)", String.class, "", lines)
                .addStatement("return new $T($T.class, json, $T.of($L))", schema, model.value(), List.class, references)
                .build();
    }

    private static MethodSpec missingField(RecordModel model) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("missingField")
                .addJavadoc("The first required field that the value was read without, and would be written without.\n")
                .addModifiers(PUBLIC, STATIC)
                .returns(ParameterizedTypeName.get(Optional.class, String.class))
                .addParameter(model.value(), "value");
        for (FieldModel field : model.fields()) {
            if (field.fallback() != null) {
                method.beginControlFlow(
                                "if (value.getUnknownFields().omits($S, value.$N()))", field.wireName(), field.getter())
                        .addStatement("return $T.of($S)", Optional.class, field.wireName())
                        .endControlFlow();
            }
        }
        return method.addStatement("return $T.empty()", Optional.class).build();
    }

    private static MethodSpec withOwnLists(RecordModel model) {
        ClassName value = model.value();
        MethodSpec.Builder method = MethodSpec.methodBuilder("withOwnLists")
                .addJavadoc("For a {@code @Value.Check}: Immutables does not copy a list inside an Optional.\n")
                .addModifiers(PUBLIC, STATIC)
                .returns(value)
                .addParameter(value, "value");
        for (FieldModel field : optionalLists(model)) {
            CodeBlock list = Accessors.present("value", field);
            method.beginControlFlow(
                            "if ($L && $T.copyOf($L) != $L)",
                            Accessors.isPresent("value", field),
                            List.class,
                            list,
                            list)
                    .addStatement("return value.$N($T.copyOf($L))", field.wither(), List.class, list)
                    .endControlFlow();
        }
        return method.addStatement("return value").build();
    }

    private static List<FieldModel> optionalLists(RecordModel model) {
        return model.fields().stream()
                .filter(field -> field.presence() == Presence.OPTIONAL
                        && field.type() instanceof Container container
                        && container.kind() == Container.Kind.LIST)
                .toList();
    }
}
