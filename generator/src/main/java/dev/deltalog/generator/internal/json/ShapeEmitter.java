package dev.deltalog.generator.internal.json;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaModel;
import dev.deltalog.generator.internal.analysis.UnionModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Emits a codec's {@code shape}, which lets drift detection tell declared fields from unknown ones at any depth. */
final class ShapeEmitter {
    private static final ClassName SHAPE = Support.JSON_CODEC.peerClass("RecordShape");

    private ShapeEmitter() {}

    static MethodSpec emit(SchemaModel model) {
        List<CodeBlock> nested = new ArrayList<>();
        CodeBlock shape;
        if (model instanceof UnionModel union) {
            union.tagged().forEach((tag, member) -> nested.add(part(tag, 0, member)));
            shape = CodeBlock.of("$T.ofUnion($T.class, $S", SHAPE, union.schema(), union.discriminator());
        } else {
            RecordModel record = (RecordModel) model;
            for (FieldModel field : record.fields()) {
                partOf(field).ifPresent(nested::add);
            }
            shape = CodeBlock.of("$T.ofRecord($T.class, $L, FIELDS", SHAPE, record.schema(), record.freeForm());
        }
        return MethodSpec.methodBuilder("shape")
                .addJavadoc("What the schema declares.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(SHAPE)
                .addStatement("return $L$L)", shape, CodeBlock.join(nested, ""))
                .build();
    }

    /** The records in a field. An array type only adds to their depth, unless it holds nothing but itself. */
    private static Optional<CodeBlock> partOf(FieldModel field) {
        Set<FieldType> seen = new HashSet<>();
        FieldType type = field.type();
        int depth = 0;
        while (type.innermost() instanceof FieldType.Nested inner && seen.add(inner)) {
            depth += depthOf(type);
            if (!(inner.model() instanceof RecordModel record && record.array())) {
                return Optional.of(part(field.wireName(), depth, inner.model()));
            }
            type = record.fields().get(0).type();
        }
        return Optional.empty();
    }

    private static CodeBlock part(String name, int depth, SchemaModel model) {
        return CodeBlock.of(",\nnew $T($S, $L, $T::shape)", SHAPE.nestedClass("Part"), name, depth, model.jsonCodec());
    }

    private static int depthOf(FieldType type) {
        return type instanceof FieldType.Container container ? 1 + depthOf(container.element()) : 0;
    }
}
