package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What stored data relies on: the wire fields of each type, by the qualified name of its value class. */
record Lock(Map<String, Type> types) {
    private static final String HEADER = """
            # The wire fields that stored data relies on. Generated: refresh it rather than edit it.
            # The compiler refuses to remove, rename or retype one of them, or to make one required.
            """;
    private static final Pattern TYPE_LINE = Pattern.compile("([^\\s#]+)((?: [a-z-]+)*)");
    private static final Pattern FIELD_LINE = Pattern.compile("\\s+(required|optional)\\s+(\\S+)\\s+(\\S.*)");

    /** @param traits what the type tolerates or demands, beyond its fields */
    record Type(List<String> traits, List<Field> fields) {}

    /** @param name the wire name, as a JSON string if it is not a plain word */
    record Field(String name, String type, boolean required) {
        static Field of(FieldModel field) {
            String name = field.wireName();
            return new Field(
                    name.matches("[\\w.-]+") ? name : JsonPrinter.quote(name),
                    field.jsonText() ? "json-text" : typeName(field.type()),
                    field.isRequiredOnWire());
        }
    }

    static Lock of(List<RecordModel> models) {
        Map<String, Type> types = new TreeMap<>();
        for (RecordModel model : models) {
            List<Field> fields = model.fields().stream().map(Field::of).toList();
            types.put(model.value().canonicalName(), new Type(traitsOf(model), fields));
        }
        return new Lock(types);
    }

    /** @throws IllegalArgumentException naming a line that is neither a type, a field nor a comment */
    static Lock parse(List<String> lines) {
        Map<String, Type> types = new TreeMap<>();
        Type current = null;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).stripTrailing();
            Matcher type = TYPE_LINE.matcher(line);
            Matcher field = FIELD_LINE.matcher(line);
            if (type.matches() && !types.containsKey(type.group(1))) {
                List<String> traits = Pattern.compile(" ")
                        .splitAsStream(type.group(2))
                        .filter(word -> !word.isEmpty())
                        .toList();
                current = new Type(traits, new ArrayList<>());
                types.put(type.group(1), current);
            } else if (field.matches() && current != null) {
                current.fields()
                        .add(new Field(
                                field.group(3), field.group(2), field.group(1).equals("required")));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                throw new IllegalArgumentException("line " + (i + 1) + " is neither a new type nor a field of one.");
            }
        }
        return new Lock(types);
    }

    static List<String> traitsOf(RecordModel model) {
        List<String> traits = new ArrayList<>();
        if (model.keepsUnknownFields()) {
            traits.add("extensible");
        }
        if (model.freeForm()) {
            traits.add("free-form");
        }
        if (model.oneOf()) {
            traits.add("one-of");
        }
        return traits;
    }

    Lock within(String packageName) {
        Map<String, Type> own = new TreeMap<>(types);
        own.keySet()
                .removeIf(name -> !name.substring(0, name.lastIndexOf('.') + 1).equals(packageName + "."));
        return new Lock(own);
    }

    String text() {
        StringBuilder text = new StringBuilder(HEADER);
        types.forEach((name, type) -> {
            text.append('\n').append(name);
            type.traits().forEach(trait -> text.append(' ').append(trait));
            text.append('\n');
            for (Field field : type.fields()) {
                String presence = field.required() ? "required" : "optional";
                text.append("  %s  %-24s  %s\n".formatted(presence, field.type(), field.name()));
            }
        });
        return text.toString();
    }

    static String typeName(FieldType type) {
        if (type instanceof FieldType.ListOf list) {
            return "list<" + typeName(list.element()) + ">";
        }
        if (type instanceof FieldType.Nested nested) {
            return nested.record().value().simpleName();
        }
        return switch ((FieldType.Scalar) type) {
            case STRING -> "string";
            case BOOLEAN -> "boolean";
            case INT -> "int";
            case LONG -> "long";
            case DOUBLE -> "double";
            case STRING_MAP -> "map<string,string>";
            case JSON_OBJECT -> "object";
            case JSON_VALUE -> "any";
        };
    }
}
