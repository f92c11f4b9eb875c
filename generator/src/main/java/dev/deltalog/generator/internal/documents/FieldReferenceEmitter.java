package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Emits the Markdown page that lists every type's fields with their Javadoc. */
final class FieldReferenceEmitter {
    private static final String INTRODUCTION = """
            <!-- Generated from the schema interfaces and their Javadoc. Change those, not this file. -->

            # Field reference

            Every record, with its fields in the order in which they are written. A field that is `null` in JSON counts as
            absent. "If absent" says what the accessor then gives.

            """;

    private FieldReferenceEmitter() {}

    static String emit(List<RecordModel> models) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        page.append(models.stream().map(FieldReferenceEmitter::link).collect(Collectors.joining(" ·\n", "", "\n")));
        for (RecordModel model : models) {
            page.append("\n## ").append(model.value().simpleName()).append("\n\n");
            Javadocs.paragraphs(model.javadoc())
                    .forEach(text -> page.append(text).append("\n\n"));
            page.append("| Field | Type | If absent | Accessor | Meaning |\n|---|---|---|---|---|\n");
            model.fields().forEach(field -> page.append(row(field)));
        }
        return page.toString();
    }

    private static String row(FieldModel field) {
        return List.of(
                        "`" + field.wireName() + "`",
                        describe(field.type()),
                        ifAbsent(field),
                        "`" + field.getter() + "()`",
                        String.join(" ", Javadocs.paragraphs(field.javadoc())))
                .stream()
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String ifAbsent(FieldModel field) {
        return switch (field.presence()) {
            case REQUIRED ->
                field.fallback() == null ? "an error" : "`" + field.fallback() + "`, but a commit needs it";
            case OPTIONAL -> "empty";
            case NULLABLE -> "null";
            case DEFAULTED -> "its default";
        };
    }

    private static String describe(FieldType type) {
        if (type instanceof FieldType.ListOf list) {
            return "list of " + describe(list.element());
        }
        if (type instanceof FieldType.Nested nested) {
            return link(nested.record());
        }
        return type == FieldType.Scalar.STRING_MAP ? "map of strings" : Lock.typeName(type);
    }

    private static String link(RecordModel model) {
        String name = model.value().simpleName();
        return "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")";
    }
}
