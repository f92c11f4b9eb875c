package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import dev.deltalog.generator.internal.analysis.FieldModel.Presence;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Which accessors of a compiled schema are nullable. Before JDK 22, a processor cannot see the type annotations in a
 * class file, so each JSON codec notes them in a constant.
 */
public final class CompiledNullability {
    private static final String CONSTANT = "NULLABLE_ACCESSORS";

    private CompiledNullability() {}

    public static FieldSpec constantFor(RecordModel model) {
        String getters = model.fields().stream()
                .filter(field -> field.presence() == Presence.NULLABLE)
                .map(FieldModel::getter)
                .collect(Collectors.joining(" "));
        return FieldSpec.builder(String.class, CONSTANT, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("For the generator, when it reads the schema from a class file.\n")
                .initializer("$S", getters)
                .build();
    }

    static Set<String> notedIn(ClassName codec, Elements elements) {
        TypeElement compiled = elements.getTypeElement(codec.canonicalName());
        if (compiled == null) {
            return Set.of();
        }
        return ElementFilter.fieldsIn(compiled.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().contentEquals(CONSTANT))
                .flatMap(field ->
                        Arrays.stream(String.valueOf(field.getConstantValue()).split(" ")))
                .collect(Collectors.toSet());
    }
}
