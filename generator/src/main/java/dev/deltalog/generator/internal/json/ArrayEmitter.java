package dev.deltalog.generator.internal.json;

import com.palantir.javapoet.MethodSpec;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits the methods of the codec of a type that is an array on the wire. */
final class ArrayEmitter {
    private ArrayEmitter() {}

    static List<MethodSpec> emit(RecordModel model) {
        FieldModel field = model.fields().get(0);
        ValueCode code = new ValueCode(field);
        return List.of(
                JsonCodecEmitter.read(model)
                        .addStatement(
                                "return $T.builder().$N($L).build()", model.value(), field.attribute(), code.read())
                        .build(),
                JsonCodecEmitter.writeFields(model)
                        .addCode(code.writeElements())
                        .build(),
                MethodSpec.methodBuilder("isArray")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(boolean.class)
                        .addStatement("return true")
                        .build());
    }
}
