package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One schema interface, analysed.
 *
 * @param value the class that Immutables generates from it
 * @param fields the wire fields, in wire order
 * @param keepsUnknownFields whether it has {@code getUnknownFields()}
 * @param array whether it is stored as its one field, which is a list or a set
 * @param tag how its union names it, if it is a named member of one
 */
public record RecordModel(
        ClassName schema,
        ClassName value,
        String codecPackage,
        String javadoc,
        List<FieldModel> fields,
        boolean keepsUnknownFields,
        boolean freeForm,
        boolean oneOf,
        boolean array,
        Optional<Tag> tag)
        implements SchemaModel {
    /** The constant field that the JSON of a union's member starts with. */
    public record Tag(String discriminator, String value) {}

    public ClassName builder() {
        return value.nestedClass("Builder");
    }

    @Override
    public List<TypeModel> uses() {
        return fields.stream()
                .flatMap(field -> field.type().declared().stream())
                .toList();
    }

    @Override
    public boolean canBeBuiltInside(Set<ClassName> enclosing) {
        return !enclosing.contains(value)
                && fields.stream().allMatch(field -> field.canBeBuiltInside(enclosingParts(enclosing)));
    }
}
