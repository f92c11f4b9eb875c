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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Emits a codec's {@code read}: one pass over the tokens, straight into the builder. */
final class JsonReadEmitter {
    private final RecordModel model;
    private final List<MethodSpec> helpers = new ArrayList<>();
    private final MethodSpec.Builder read = MethodSpec.methodBuilder("read");

    private JsonReadEmitter(RecordModel model) {
        this.model = model;
    }

    static List<MethodSpec> emit(RecordModel model) {
        JsonReadEmitter emitter = new JsonReadEmitter(model);
        MethodSpec read = emitter.readMethod();
        emitter.helpers.add(0, read);
        return emitter.helpers;
    }

    private MethodSpec readMethod() {
        read.addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(model.value())
                .addParameter(Support.JSON_INPUT, "in")
                .addException(IOException.class)
                .addStatement("$T builder = $T.builder()", model.builder(), model.value());
        if (model.keepsUnknownFields()) {
            read.addStatement("$T<String, $T> unknown = null", Map.class, Support.JSON_VALUE);
        }
        if (model.freeForm()) {
            readFreeFormFields();
        } else {
            readTypedFields();
        }
        if (model.keepsUnknownFields()) {
            read.beginControlFlow("if (unknown != null)")
                    .addStatement(
                            "builder.unknownFields($T.of($T.copyOf(unknown)))",
                            Support.UNKNOWN_FIELDS,
                            Support.JSON_OBJECT)
                    .endControlFlow();
        }
        returnValue();
        return read.build();
    }

    private void readTypedFields() {
        read.addStatement("long seen = 0");
        read.beginControlFlow("for (String name = in.firstField(); name != null; name = in.nextField())");
        read.beginControlFlow("switch (name)");
        long required = 0;
        for (int i = 0; i < model.fields().size(); i++) {
            FieldModel field = model.fields().get(i);
            required |= field.isRequiredOnWire() ? 1L << i : 0;
            read.beginControlFlow("case $S ->", field.wireName())
                    .addStatement("seen = in.markSeen(seen, $L)", i)
                    .addStatement("builder.$N($L)", field.attribute(), valueOf(field))
                    .endControlFlow();
        }
        read.addStatement(
                model.keepsUnknownFields()
                        ? "default -> unknown = in.readUnknown(name, unknown)"
                        : "default -> in.skipValue()");
        read.endControlFlow().endControlFlow();
        if (required != 0) {
            read.addStatement("in.checkRequired(seen, 0b$LL, FIELDS)", Long.toBinaryString(required));
        }
    }

    private void readFreeFormFields() {
        read.beginControlFlow(
                        "for ($T<String, $T> field : in.readFields().entrySet())", Map.Entry.class, Support.JSON_VALUE)
                .addStatement("$T json = field.getValue()", Support.JSON_VALUE)
                .beginControlFlow("switch (field.getKey())");
        for (FieldModel field : model.fields()) {
            read.beginControlFlow("case $S ->", field.wireName())
                    .addStatement(
                            "$T<$T> typed = $T.as$L(json)",
                            Optional.class,
                            field.type().javaType(),
                            Support.FREE_FORM,
                            Accessors.helperSuffix((Scalar) field.type()))
                    .beginControlFlow("if (typed.isPresent())")
                    .addStatement("builder.$N(typed.get())", field.attribute())
                    .addStatement("continue")
                    .endControlFlow()
                    .endControlFlow();
        }
        read.addCode("default -> {}\n")
                .endControlFlow()
                .addStatement("unknown = unknown == null ? new $T<>() : unknown", LinkedHashMap.class)
                .addStatement("unknown.put(field.getKey(), json)")
                .endControlFlow();
    }

    // The value remembers which fields were absent, so that it is written back without them.
    private void returnValue() {
        for (int i = 0; i < model.fields().size(); i++) {
            FieldModel field = model.fields().get(i);
            if (field.fallback() != null) {
                String cleared = field.clearable() ? " && !in.isReplay()" : "";
                read.beginControlFlow("if ((seen & 1L << $L) == 0)", i)
                        .addStatement("builder.$N($L$L)", field.attribute(), field.fallbackCode(), cleared)
                        .endControlFlow();
            }
        }
        read.addStatement("$T value = builder.build()", model.value());
        for (int i = 0; i < model.fields().size() && model.keepsUnknownFields(); i++) {
            FieldModel field = model.fields().get(i);
            if (field.presence() == Presence.DEFAULTED || field.fallback() != null) {
                // What is replayed may be written into the log again, where it needs its required fields.
                read.beginControlFlow(
                                "if ((seen & 1L << $L) == 0$L)",
                                i,
                                field.fallback() == null ? "" : " && !in.isReplay()")
                        .addStatement(
                                "value = value.withUnknownFields(value.getUnknownFields().omitting($S, value.$N()))",
                                field.wireName(),
                                field.getter())
                        .endControlFlow();
            }
        }
        read.addStatement("return value");
    }

    private CodeBlock valueOf(FieldModel field) {
        if (field.jsonText()) {
            return CodeBlock.of("in.readJsonText()");
        }
        if (field.clearable()) {
            return CodeBlock.of("in.readClearable()");
        }
        if (field.type() instanceof FieldType.ListOf list) {
            MethodSpec helper = listReader(field, list);
            helpers.add(helper);
            return CodeBlock.of("$N(in)", helper);
        }
        return valueOf(field.type());
    }

    private static CodeBlock valueOf(FieldType type) {
        return type instanceof FieldType.Nested nested
                ? CodeBlock.of("$T.CODEC.read(in)", nested.record().jsonCodec())
                : CodeBlock.of("in.read$L()", Accessors.helperSuffix((Scalar) type));
    }

    private static MethodSpec listReader(FieldModel field, FieldType.ListOf list) {
        return MethodSpec.methodBuilder(field.attribute() + "List")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(list.javaType())
                .addParameter(Support.JSON_INPUT, "in")
                .addException(IOException.class)
                .addStatement("$T list = new $T<>()", list.javaType(), ArrayList.class)
                .addStatement("in.beginArray()")
                .beginControlFlow("while (in.nextElement())")
                .addStatement("list.add($L)", valueOf(list.element()))
                .endControlFlow()
                .addStatement("return $T.copyOf(list)", List.class)
                .build();
    }
}
