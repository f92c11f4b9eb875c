package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.EnumModel;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.TypeModel;
import dev.deltalog.generator.internal.analysis.UnionModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stored data relies on: the wire fields of each type, by the qualified name of its value class. */
record Lock(Map<String, Type> types) {
    private static final String HEADER = """
            # The wire fields that stored data relies on. Generated: refresh it rather than edit it.
            # The compiler refuses to remove, rename or retype one of them, or to make one required.
            """;
    private static final Pattern TYPE_LINE = Pattern.compile("([^\\s#]+)((?: [a-z-]+)*)");
    private static final Pattern FIELD_LINE =
            Pattern.compile("\\s+(required|optional|member|constant)\\s+(\\S+)\\s+(\\S.*)");

    /** @param traits what the type tolerates or demands, beyond its fields */
    record Type(List<String> traits, List<Entry> entries) {}

    /** What a line of a type stands for. */
    enum Role {
        REQUIRED,
        OPTIONAL,
        MEMBER,
        CONSTANT;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A field, a union's member or an enum's constant.
     *
     * @param name the wire name, as a JSON string if it is not a plain word
     * @param getter the accessor of a field that was not read from a file
     */
    record Entry(
            Role role, String type, String name, @Nullable String getter) {
        static Entry of(Role role, String type, String name, @Nullable String getter) {
            return new Entry(role, type, name.matches("[\\w.-]+") ? name : JsonPrinter.quote(name), getter);
        }

        static Entry of(FieldModel field) {
            return of(
                    field.isRequiredOnWire() ? Role.REQUIRED : Role.OPTIONAL,
                    field.jsonText() ? "json-text" : field.type().lockName(),
                    field.wireName(),
                    field.getter());
        }
    }

    static Lock of(List<TypeModel> models) {
        Map<String, Type> types = new TreeMap<>();
        models.forEach(model -> types.put(model.value().canonicalName(), typeOf(model)));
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
                Role role = Role.valueOf(field.group(1).toUpperCase(Locale.ROOT));
                current.entries().add(new Entry(role, field.group(2), field.group(3), null));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                throw new IllegalArgumentException("line " + (i + 1) + " is neither a new type nor a field of one.");
            }
        }
        return new Lock(types);
    }

    static Type typeOf(TypeModel model) {
        Map<String, Boolean> traits = new TreeMap<>();
        List<Entry> entries = new ArrayList<>();
        if (model instanceof RecordModel record) {
            traits.putAll(Map.of(
                    "extensible",
                    record.keepsUnknownFields(),
                    "free-form",
                    record.freeForm(),
                    "one-of",
                    record.oneOf(),
                    "array",
                    record.array()));
            record.fields().forEach(field -> entries.add(Entry.of(field)));
        } else if (model instanceof UnionModel union) {
            traits.putAll(Map.of("union", true, "open", union.otherwise().isPresent()));
            entries.add(Entry.of(Role.REQUIRED, "discriminator", union.discriminator(), null));
            union.tagged()
                    .forEach((tag, member) ->
                            entries.add(Entry.of(Role.MEMBER, member.value().simpleName(), tag, null)));
        } else if (model instanceof EnumModel names) {
            traits.putAll(Map.of("enum", true, "open", names.open()));
            names.wireNames().forEach(name -> entries.add(Entry.of(Role.CONSTANT, "string", name, null)));
        }
        return new Type(traits.keySet().stream().filter(traits::get).toList(), entries);
    }

    /** The types of one package, with the enums that are declared inside its types. */
    Lock within(String packageName) {
        Map<String, Type> own = new TreeMap<>(types);
        own.keySet().removeIf(name -> !name.matches(Pattern.quote(packageName) + "(\\.\\p{Lu}[^.]*)*\\.[^.]+"));
        return new Lock(own);
    }

    String text() {
        StringBuilder text = new StringBuilder(HEADER);
        types.forEach((name, type) -> {
            text.append('\n').append(name);
            type.traits().forEach(trait -> text.append(' ').append(trait));
            text.append('\n');
            for (Entry entry : type.entries()) {
                text.append("  %-8s  %-24s  %s\n".formatted(entry.role().word(), entry.type(), entry.name()));
            }
        });
        return text.toString();
    }
}
