package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.EnumModel;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.TypeModel;
import dev.deltalog.generator.internal.analysis.UnionModel;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Emits the Markdown page that lists every type's fields with their Javadoc. */
final class FieldReferenceEmitter {
    private static final String INTRODUCTION = """
            <!-- Generated from the schema interfaces and their Javadoc. Change those, not this file. -->

            # Field reference

            Every record, with its fields in the order in which they are written. A field that is `null` in JSON counts as
            absent. "If absent" says what the accessor then gives.

            """;

    private static final String OTHERS = "any other";

    private FieldReferenceEmitter() {}

    static String emit(List<TypeModel> models) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        page.append(models.stream().map(FieldReferenceEmitter::link).collect(Collectors.joining(" ·\n", "", "\n")));
        for (TypeModel model : models) {
            page.append("\n## ").append(model.value().simpleName()).append("\n\n");
            Javadocs.paragraphs(model.javadoc())
                    .forEach(text -> page.append(text).append("\n\n"));
            if (model instanceof RecordModel record && record.array()) {
                FieldModel field = record.fields().get(0);
                page.append(header("The whole value, an array", "Accessor", "Meaning"))
                        .append(row(field.javadoc(), describe(field.type()), code(field.getter() + "()")));
            } else if (model instanceof RecordModel record) {
                page.append(header("Field", "Type", "If absent", "Accessor", "Meaning"));
                record.tag()
                        .ifPresent(tag -> page.append(row(
                                "",
                                code(tag.discriminator()),
                                "always " + code(tag.value()),
                                "an error in a union",
                                "")));
                record.fields()
                        .forEach(field -> page.append(row(
                                field.javadoc(),
                                code(field.wireName()),
                                describe(field.type()),
                                ifAbsent(field),
                                code(field.getter() + "()"))));
            } else if (model instanceof UnionModel union) {
                page.append(header(code(union.discriminator()), "Member", "Meaning"));
                union.tagged().forEach((tag, member) -> page.append(row(member.javadoc(), code(tag), link(member))));
                page.append(union.otherwise()
                        .map(member -> row(member.javadoc(), OTHERS, link(member)))
                        .orElse(row("", OTHERS, "an error")));
            } else if (model instanceof EnumModel names) {
                page.append(header("Name", "Constant", "Meaning"));
                names.constants()
                        .forEach(constant ->
                                page.append(row(constant.javadoc(), code(constant.wireName()), code(constant.name()))));
                page.append(row("", OTHERS, names.open() ? "kept as unknown" : "an error"));
            }
        }
        return page.toString();
    }

    private static String header(String... titles) {
        return line(Stream.of(titles)) + "|---".repeat(titles.length) + "|\n";
    }

    /** The cells, and then the meaning. */
    private static String row(String javadoc, String... cells) {
        return line(Stream.concat(Stream.of(cells), Stream.of(String.join(" ", Javadocs.paragraphs(javadoc)))));
    }

    private static String line(Stream<String> cells) {
        return cells.map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String code(String text) {
        return "`" + text + "`";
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
        if (type instanceof FieldType.Container container) {
            return container.kind().word() + " of " + describe(container.element());
        }
        if (type instanceof FieldType.Coded coded) {
            return coded.javaType().simpleName() + ", as " + describe(coded.stored()) + " ("
                    + code(coded.codec().simpleName()) + ")";
        }
        return type.declared()
                .map(FieldReferenceEmitter::link)
                .orElse(type == FieldType.Scalar.STRING_MAP ? "map of strings" : type.lockName());
    }

    private static String link(TypeModel model) {
        String name = model.value().simpleName();
        return "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")";
    }
}
