package dev.deltalog.generator.internal.json;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Emits the class that copies shared fields from one type to another, so that a new shared field is never dropped. */
final class CopierEmitter {
    private CopierEmitter() {}

    static TypeSpec emit(RecordModel source, RecordModel target) {
        MethodSpec.Builder from = MethodSpec.methodBuilder("from")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(target.builder())
                .addParameter(source.schema(), "source")
                .addStatement("$T builder = $T.builder()", target.builder(), target.value());
        for (FieldModel field : source.fields()) {
            target.fields().stream()
                    .filter(other -> other.wireName().equals(field.wireName()))
                    .forEach(other -> copy(field, other, from));
        }
        return TypeSpec.classBuilder(target.value().simpleName() + "Copier")
                .addJavadoc("Fills a builder with the fields that $T shares with $T.\n", target.value(), source.value())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(from.addStatement("return builder").build())
                .addMethod(successorOf(source))
                .addMethod(completed(source, target))
                .build();
    }

    private static MethodSpec successorOf(RecordModel source) {
        CodeBlock.Builder value = CodeBlock.builder().add("source");
        for (FieldModel field : source.fields()) {
            if (field.notInSuccessor() && field.presence() == Presence.OPTIONAL) {
                value.add(".$N($T.empty())", field.wither(), Optional.class);
            } else if (field.notInSuccessor()) {
                value.add(".$N(($T) null)", field.wither(), field.type().javaType());
            }
        }
        return MethodSpec.methodBuilder("successorOf")
                .addJavadoc("The value without its fields that are marked {@code @NotInSuccessor}.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(source.value())
                .addParameter(source.value(), "source")
                .addStatement("return $L", value.build())
                .build();
    }

    private static MethodSpec completed(RecordModel source, RecordModel target) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("completed")
                .addJavadoc(
                        "A copy that was built by hand, with its source's fields that are marked {@code @NotInSuccessor}.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(target.value())
                .addParameter(target.value(), "copy")
                .addParameter(source.schema(), "source");
        for (FieldModel field : source.fields()) {
            target.fields().stream()
                    .filter(other -> field.notInSuccessor() && other.wireName().equals(field.wireName()))
                    .forEach(other -> method.beginControlFlow("if ($L)", Accessors.isPresent("source", field))
                            .addStatement("copy = copy.$N($L)", other.wither(), Accessors.present("source", field))
                            .endControlFlow());
        }
        return method.addStatement("return copy").build();
    }

    private static void copy(FieldModel from, FieldModel to, MethodSpec.Builder method) {
        boolean mayBeAbsent = from.presence() == Presence.OPTIONAL || from.presence() == Presence.NULLABLE;
        if (mayBeAbsent) {
            method.beginControlFlow("if ($L)", Accessors.isPresent("source", from));
        }
        method.addStatement("builder.$N($L)", to.attribute(), Accessors.present("source", from));
        if (mayBeAbsent) {
            method.endControlFlow();
        }
    }
}
