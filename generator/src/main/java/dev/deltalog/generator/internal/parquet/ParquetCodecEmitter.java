package dev.deltalog.generator.internal.parquet;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.deltalog.generator.internal.Support;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaModel;

/**
 * Emits one record's {@code FooParquet}. Its reader takes a batch of rows a column at a time, then builds the values.
 * Its writer declares the columns, which makes the file's schema, and fills them.
 *
 * <p>Every member that is named after a field carries a suffix, so that no field can clash with the code around it.
 */
record ParquetCodecEmitter(RecordModel model, String packageName) {

    TypeSpec emit() {
        ClassName self = codec(packageName, model);
        TypeSpec.Builder codec = TypeSpec.classBuilder(self)
                .addJavadoc("The Parquet columns of {@link $T}.\n", model.value())
                .addAnnotation(Support.ALLOW_DEPRECATED)
                .addModifiers(FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
        if (model.array()) {
            return codec.addField(arrayType(model.fields().get(0))).build();
        }
        return codec.superclass(Helpers.of(Helpers.RECORD_TYPE, model.value()))
                .addField(FieldSpec.builder(self, "TYPE", STATIC, FINAL)
                        .initializer("new $T()", self)
                        .build())
                .addMethod(fieldType())
                .addMethod(override("reader")
                        .returns(Helpers.of(Helpers.COLUMN, model.value()))
                        .addParameter(Helpers.STRUCT, "struct")
                        .addStatement("return new Reader(struct)")
                        .build())
                .addMethod(override("writer")
                        .returns(Helpers.of(Helpers.RECORD_WRITER, model.value()))
                        .addParameter(Helpers.GROUP, "group")
                        .addStatement("return new Writer(group)")
                        .build())
                .addType(reader())
                .addType(writer())
                .build();
    }

    /** An array type is a list with no group around it, as in JSON. */
    private FieldSpec arrayType(FieldModel field) {
        return FieldSpec.builder(Helpers.of(Helpers.TYPE, model.value()), "TYPE", STATIC, FINAL)
                .initializer(
                        "$1T.converted($2L,$Wnew $3T<$4T, $5T>($4T::$6N,$Welements -> $4T.builder().$7N(elements).build()))",
                        Helpers.TYPES,
                        typeOf(field),
                        Support.CONVERSION,
                        model.value(),
                        field.type().javaType(),
                        field.getter(),
                        field.attribute())
                .build();
    }

    private MethodSpec fieldType() {
        MethodSpec.Builder method = override("fieldType")
                .returns(Helpers.of(Helpers.TYPE, WildcardTypeName.subtypeOf(Object.class)))
                .addParameter(String.class, "name")
                .beginControlFlow("switch (name)");
        for (FieldModel field : model.fields()) {
            method.addStatement("case $S: return $L", field.wireName(), typeOf(field));
        }
        return method.addStatement("default: return null").endControlFlow().build();
    }

    private TypeSpec reader() {
        TypeSpec.Builder reader = TypeSpec.classBuilder("Reader")
                .addModifiers(PRIVATE, STATIC, FINAL)
                .addSuperinterface(Helpers.of(Helpers.COLUMN, model.value()));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameter(Helpers.STRUCT, "struct");
        for (FieldModel field : model.fields()) {
            reader.addField(Helpers.of(Helpers.COLUMN, field.type().javaType()), column(field), PRIVATE, FINAL);
            constructor.addStatement("$N = struct.$L", column(field), openColumn(field));
        }
        return reader.addMethod(constructor.build())
                .addMethod(read())
                .addMethod(assemble())
                .build();
    }

    private CodeBlock openColumn(FieldModel field) {
        return field.fallback() != null
                ? CodeBlock.of("orElse($S, $L, $L)", field.wireName(), typeOf(field), field.fallbackCode())
                : CodeBlock.of(
                        "$L($S, $L)",
                        field.isRequiredOnWire() ? "required" : "optional",
                        field.wireName(),
                        typeOf(field));
    }

    private MethodSpec read() {
        CodeBlock.Builder arguments = CodeBlock.builder().add("count");
        model.fields().forEach(field -> arguments.add(",\n$N.read(rows, count)", column(field)));
        return override("read")
                .returns(Helpers.of(Helpers.VALUES, model.value()))
                .addParameter(Helpers.ROWS, "rows")
                .addParameter(int.class, "count")
                .addStatement("return assemble($L)", arguments.build())
                .build();
    }

    /** The loop has a method of its own, or the JIT would compile every column's reader into it. */
    private MethodSpec assemble() {
        MethodSpec.Builder assemble = MethodSpec.methodBuilder("assemble")
                .addModifiers(PRIVATE, STATIC)
                .returns(Helpers.of(Helpers.VALUES, model.value()))
                .addParameter(int.class, "count")
                .addStatement("$T records = new $T<>(count)", Helpers.of(Helpers.VALUES, model.value()), Helpers.VALUES)
                .beginControlFlow("for (int i = 0; i < count; i++)")
                .addStatement("$T builder = $T.builder()", model.builder(), model.value());
        for (FieldModel field : model.fields()) {
            assemble.addParameter(Helpers.of(Helpers.VALUES, field.type().javaType()), values(field));
            CodeBlock set = CodeBlock.of("builder.$N($N.get(i))", field.attribute(), values(field));
            if (field.presence() == Presence.REQUIRED) {
                assemble.addStatement(set);
            } else {
                assemble.beginControlFlow("if ($N.has(i))", values(field))
                        .addStatement(set)
                        .endControlFlow();
            }
        }
        return assemble.addStatement("records.set(i, $L)", checked("builder.build()"))
                .endControlFlow()
                .addStatement("return records")
                .build();
    }

    private TypeSpec writer() {
        TypeSpec.Builder writer = TypeSpec.classBuilder("Writer")
                .addModifiers(PRIVATE, STATIC, FINAL)
                .addSuperinterface(Helpers.of(Helpers.RECORD_WRITER, model.value()));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameter(Helpers.GROUP, "group");
        MethodSpec.Builder write =
                override("write").addParameter(model.value(), "value").addParameter(int.class, "repetition");
        if (model.oneOf()) {
            write.addStatement(checked("value"));
        }
        for (FieldModel field : model.fields()) {
            writer.addField(Helpers.of(Helpers.SINK, field.type().javaType()), column(field), PRIVATE, FINAL);
            constructor.addStatement("$N = group.add($S, $L)", column(field), field.wireName(), typeOf(field));
            write.addStatement(
                    "$N.write(value.$N()$L, repetition)",
                    column(field),
                    field.getter(),
                    field.presence() == Presence.OPTIONAL ? ".orElse(null)" : "");
        }
        return writer.addMethod(constructor.build()).addMethod(write.build()).build();
    }

    private CodeBlock typeOf(FieldModel field) {
        return field.jsonText() ? CodeBlock.of("$T.JSON_TEXT", Helpers.TYPES) : typeOf(field.type());
    }

    private CodeBlock typeOf(FieldType type) {
        if (type instanceof FieldType.Container container) {
            return CodeBlock.of("$T.$LOf($L)", Helpers.TYPES, container.kind().word(), typeOf(container.element()));
        }
        if (type instanceof FieldType.Converted converted) {
            return CodeBlock.of(
                    "$T.converted($L,$W$L)", Helpers.TYPES, typeOf(converted.stored()), converted.conversion());
        }
        if (type instanceof FieldType.Nested nested) {
            return CodeBlock.of("$T.TYPE", codec(packageName, nested.model()));
        }
        return CodeBlock.of("$T.$L", Helpers.TYPES, ((FieldType.Scalar) type).name());
    }

    private CodeBlock checked(String value) {
        return model.oneOf() ? CodeBlock.of("$T.checkOneOf($L)", model.jsonCodec(), value) : CodeBlock.of("$L", value);
    }

    static ClassName codec(String packageName, SchemaModel schema) {
        return ClassName.get(packageName, schema.value().simpleName() + "Parquet");
    }

    private static String column(FieldModel field) {
        return field.attribute() + "Column";
    }

    private static String values(FieldModel field) {
        return field.attribute() + "Values";
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(PUBLIC);
    }
}
