package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a table's columns change. Columns are matched as data files match them, by their physical paths. */
public record SchemaDiff(TableDefinition before, TableDefinition after) {
    /** A column that is in both schemas. */
    public record Kept(SchemaField before, SchemaField after) {
        public boolean isRenamed() {
            return !before.field().getName().equals(after.field().getName());
        }

        /** The changes of the field's own type and of its elements, keys and values. Nested fields have their own. */
        public Stream<TypeChange> typeChanges() {
            Map<String, DataType> old = before.typesByStep();
            return after.typesByStep().entrySet().stream()
                    .map(type -> new TypeChange(
                            after, type.getKey(), old.getOrDefault(type.getKey(), type.getValue()), type.getValue()))
                    .filter(change -> TypeKind.of(change.to()) == TypeKind.COMPLEX
                            ? change.from().getClass() != change.to().getClass()
                            : !change.from().equals(change.to()));
        }

        /** Whether the field, or its elements or values, could be null before and cannot be now. */
        public boolean forbidsNulls() {
            Map<String, DataType> old = before.typesByStep();
            return (before.field().isNullable() && !after.field().isNullable())
                    || after.typesByStep().entrySet().stream()
                            .anyMatch(type ->
                                    holdsNulls(old.get(type.getKey()), false) && !holdsNulls(type.getValue(), true));
        }

        private static boolean holdsNulls(@Nullable DataType type, boolean ifNoCollection) {
            if (type instanceof ArrayType array) {
                return array.containsNull();
            }
            return type instanceof MapType map ? map.valueContainsNull() : ifNoCollection;
        }
    }

    /**
     * A type that differs between the two schemas.
     *
     * @param steps lead from the field to the type through arrays and maps, as in {@code .element.value}
     */
    public record TypeChange(SchemaField field, String steps, DataType from, DataType to) {
        public boolean isWidening() {
            return TypeWidening.isAllowed(from, to);
        }

        @Override
        public String toString() {
            return "column '" + String.join(".", field.path()) + steps + "' changes from " + from + " to " + to;
        }
    }

    public Stream<Kept> kept() {
        return after.fields()
                .flatMap(
                        field -> before.atPhysicalPath(field.physicalPath()).map(old -> new Kept(old, field)).stream());
    }

    /** The new fields, without those inside them. */
    public Stream<SchemaField> added() {
        return onlyIn(after, before);
    }

    /** The fields that are gone, without those inside them. */
    public Stream<SchemaField> dropped() {
        return onlyIn(before, after);
    }

    /** The changes of type. That of a void column is none, because no data file holds it. */
    public Stream<TypeChange> typeChanges() {
        return kept().flatMap(Kept::typeChanges).filter(change -> change.from() != PrimitiveType.VOID);
    }

    /** Whether the feature is active after the change, and was not before it. */
    public boolean activates(Feature feature) {
        return after.isActive(feature) && !before.isActive(feature);
    }

    /** Without its mapping each column looks new, so rules about columns leave this change to the rule about the mode. */
    public boolean turnsMappingOff() {
        return before.isMapped() && !after.isMapped();
    }

    /** Gives a message about the old schema as it would read with each column under its new name. */
    public UnaryOperator<String> renamingInMessages() {
        Map<String, String> names = new HashMap<>();
        kept().filter(kept -> !kept.before().path().equals(kept.after().path()))
                .forEach(
                        kept -> names.put(kept.before().toString(), kept.after().toString()));
        if (names.isEmpty()) {
            return UnaryOperator.identity();
        }
        Pattern anyOldName =
                Pattern.compile(names.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")));
        return message -> anyOldName
                .matcher(message)
                .replaceAll(old -> Matcher.quoteReplacement(Objects.requireNonNull(names.get(old.group()))));
    }

    private static Stream<SchemaField> onlyIn(TableDefinition table, TableDefinition other) {
        return table.fields().filter(field -> {
            SchemaField parent = field.parent();
            return other.atPhysicalPath(field.physicalPath()).isEmpty()
                    && (parent == null
                            || other.atPhysicalPath(parent.physicalPath()).isPresent());
        });
    }
}
