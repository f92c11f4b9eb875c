package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.internal.parquet.columns.UnknownColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Infers a field's type from its values: the narrowest type that a schema can declare and that fits them all. */
final class InferredType {
    // An object with more distinct keys than this is taken for a map, not for a record.
    private static final int MAX_MEMBERS = 32;

    /** The numeric kinds are declared from narrowest to widest. */
    enum Kind {
        UNSEEN,
        INT,
        LONG,
        DOUBLE,
        STRING,
        BOOLEAN,
        LIST,
        OBJECT,
        ANY;

        private boolean isNumber() {
            return this == INT || this == LONG || this == DOUBLE;
        }
    }

    private Kind kind = Kind.UNSEEN;
    private @Nullable InferredType element;
    private final Map<String, InferredType> members = new LinkedHashMap<>();
    private boolean onlyStringMembers = true;
    private boolean storedAsStruct;
    private boolean severalMembersAtOnce;

    void add(JsonValue value) {
        switch (value.kind()) {
            case NULL -> {}
            case STRING -> widen(Kind.STRING);
            case BOOLEAN -> widen(Kind.BOOLEAN);
            case NUMBER -> widen(kindOfNumber(value));
            case ARRAY -> addElements(value.asArray().orElseThrow());
            case OBJECT -> addMembers(value.asObject().orElseThrow());
        }
    }

    void add(UnknownColumn column) {
        widen(
                switch (column.kind()) {
                    case STRING -> Kind.STRING;
                    case BOOLEAN -> Kind.BOOLEAN;
                    case INT -> Kind.INT;
                    case LONG -> Kind.LONG;
                    case DOUBLE -> Kind.DOUBLE;
                    case LIST -> Kind.LIST;
                    case STRING_MAP, STRUCT -> Kind.OBJECT;
                    case OTHER -> Kind.ANY;
                });
        storedAsStruct |= column.kind() == UnknownColumn.Kind.STRUCT;
        for (UnknownColumn child : column.children()) {
            (column.kind() == UnknownColumn.Kind.LIST ? element() : member(child.name())).add(child);
        }
    }

    Kind kind() {
        return kind;
    }

    InferredType element() {
        element = element == null ? new InferredType() : element;
        return element;
    }

    Map<String, InferredType> members() {
        return members;
    }

    boolean isStringMap() {
        return onlyStringMembers && !storedAsStruct;
    }

    /** Whether each value was an object with one member at most, as a line of the log is. */
    boolean isEnvelope() {
        return kind == Kind.OBJECT && !storedAsStruct && !severalMembersAtOnce && !hasTooManyMembers();
    }

    boolean hasTooManyMembers() {
        return members.size() > MAX_MEMBERS;
    }

    private void addElements(List<JsonValue> elements) {
        widen(Kind.LIST);
        for (JsonValue value : elements) {
            // A declared list holds no nulls.
            if (value.equals(JsonValue.NULL)) {
                widen(Kind.ANY);
            }
            element().add(value);
        }
    }

    private void addMembers(JsonObject object) {
        widen(Kind.OBJECT);
        severalMembersAtOnce |= object.asMap().size() > 1;
        object.asMap().forEach((name, value) -> {
            onlyStringMembers &= value.kind() == JsonValue.Kind.STRING || value.kind() == JsonValue.Kind.NULL;
            member(name).add(value);
        });
    }

    private InferredType member(String name) {
        return hasTooManyMembers() ? new InferredType() : members.computeIfAbsent(name, unused -> new InferredType());
    }

    private void widen(Kind seen) {
        if (kind.isNumber() && seen.isNumber()) {
            kind = kind.compareTo(seen) > 0 ? kind : seen;
        } else {
            kind = kind == Kind.UNSEEN || kind == seen ? seen : Kind.ANY;
        }
    }

    // An integer beyond a long would lose digits in a double.
    private static Kind kindOfNumber(JsonValue number) {
        if (number.asLong().isPresent()) {
            return Kind.LONG;
        }
        String text = number.toString();
        boolean integer = text.chars().allMatch(c -> c == '-' || Character.isDigit(c));
        return !integer && Double.isFinite(Double.parseDouble(text)) ? Kind.DOUBLE : Kind.ANY;
    }
}
