package dev.deltalog.generator.internal.json;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Emits a codec's {@code shape}, which lets drift detection tell declared fields from unknown ones at any depth. */
final class ShapeEmitter {
    private static final ClassName SHAPE = Support.JSON_CODEC.peerClass("RecordShape");

    private ShapeEmitter() {}

    static MethodSpec emit(RecordModel model) {
        List<CodeBlock> nested = new ArrayList<>();
        for (FieldModel field : model.fields()) {
            if (field.type().innermost() instanceof FieldType.Nested inner) {
                nested.add(CodeBlock.of(
                        "$T.entry($S, $T.shape())",
                        Map.class,
                        field.wireName(),
                        inner.record().jsonCodec()));
            }
        }
        return MethodSpec.methodBuilder("shape")
                .addJavadoc("What the schema declares.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(SHAPE)
                .addStatement(
                        "return new $T($T.class, $L, FIELDS, $T.ofEntries($L))",
                        SHAPE,
                        model.schema(),
                        model.freeForm(),
                        Map.class,
                        CodeBlock.join(nested, ",$W"))
                .build();
    }
}
