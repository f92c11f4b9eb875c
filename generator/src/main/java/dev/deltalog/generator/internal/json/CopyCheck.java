package dev.deltalog.generator.internal.json;

import dev.deltalog.generator.NotCopied;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.InvalidSchemaException;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaAnalyzer;
import java.util.Optional;
import javax.lang.model.element.Element;

/** Refuses a pair of schemas between which a copier would lose a field. */
final class CopyCheck {
    private CopyCheck() {}

    static void check(RecordModel source, RecordModel target, SchemaAnalyzer analyzer) {
        for (FieldModel field : source.fields()) {
            Element accessor = analyzer.accessorOf(source, field);
            Optional<FieldModel> twin = target.fields().stream()
                    .filter(other -> other.wireName().equals(field.wireName()))
                    .findFirst();
            String name = target.schema().simpleName();
            boolean exempt = accessor.getAnnotation(NotCopied.class) != null;
            if (twin.isEmpty() && !exempt) {
                throw new InvalidSchemaException(
                        accessor,
                        name + " is copied from " + source.schema().simpleName() + ", and would lose \""
                                + field.wireName() + "\". Declare the field there too, or mark it @"
                                + NotCopied.class.getName() + ".");
            }
            if (twin.isPresent() && exempt) {
                throw new InvalidSchemaException(
                        accessor,
                        name + " declares \"" + field.wireName() + "\" too, so it is copied. Remove @NotCopied.");
            }
            if (twin.isPresent()
                    && !twin.get().type().javaType().equals(field.type().javaType())) {
                throw new InvalidSchemaException(
                        analyzer.accessorOf(target, twin.get()),
                        "\"" + field.wireName() + "\" is copied from "
                                + source.schema().simpleName() + ", where it is a "
                                + field.type().javaType() + ". Give both the same type.");
            }
        }
    }
}
