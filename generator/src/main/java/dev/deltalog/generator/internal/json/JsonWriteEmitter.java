package dev.deltalog.generator.internal.json;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.FieldType.Scalar;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.io.IOException;
import javax.lang.model.element.Modifier;

/** Emits a codec's {@code writeFields}: the declared fields in order, then the unknown ones. */
final class JsonWriteEmitter {
    private JsonWriteEmitter() {}

    static MethodSpec emit(RecordModel model) {
        MethodSpec.Builder write = MethodSpec.methodBuilder("writeFields")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Support.JSON_OUTPUT, "out")
                .addParameter(model.value(), "value")
                .addException(IOException.class)
                .addStatement(
                        "$T unknown = $L",
                        Support.UNKNOWN_FIELDS,
                        model.keepsUnknownFields()
                                ? CodeBlock.of("value.getUnknownFields()")
                                : CodeBlock.of("$T.none()", Support.UNKNOWN_FIELDS));
        for (FieldModel field : model.fields()) {
            if (field.isRequiredOnWire()) {
                writeField(field, write);
            } else {
                write.beginControlFlow("if ($L)", isWritten(field));
                writeField(field, write);
                write.endControlFlow();
            }
        }
        return write.addStatement("out.writeUnknown(unknown)").build();
    }

    private static CodeBlock isWritten(FieldModel field) {
        return field.presence() == Presence.DEFAULTED || field.fallback() != null
                ? CodeBlock.of("!unknown.omits($S, value.$N())", field.wireName(), field.getter())
                : Accessors.isPresent("value", field);
    }

    private static void writeField(FieldModel field, MethodSpec.Builder write) {
        CodeBlock value = Accessors.present("value", field);
        write.addStatement("unknown = out.name($S, unknown)", field.wireName());
        if (field.type() instanceof FieldType.ListOf list) {
            write.addStatement("out.beginArray()")
                    .beginControlFlow("for ($T element : $L)", list.element().javaType(), value)
                    .addStatement(writeValue(list.element(), CodeBlock.of("element")))
                    .endControlFlow()
                    .addStatement("out.endArray()");
        } else {
            write.addStatement(writeValue(field.type(), value));
        }
    }

    private static CodeBlock writeValue(FieldType type, CodeBlock value) {
        return type instanceof FieldType.Nested nested
                ? CodeBlock.of("$T.CODEC.write(out, $L)", nested.record().jsonCodec(), value)
                : CodeBlock.of("out.write$L($L)", Accessors.helperSuffix((Scalar) type), value);
    }
}
