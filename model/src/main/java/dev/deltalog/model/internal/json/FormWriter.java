package dev.deltalog.model.internal.json;

import dev.deltalog.model.Action;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonValue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the serializers of Jackson 2 and 3 share. A mapper does not tell a serializer which class it is for. */
public final class FormWriter {
    private final Map<Class<?>, JsonForm<Object>> forms = new ConcurrentHashMap<>();

    /** Whether this declared type holds its actions in envelopes, without which a reader could not tell the kind. */
    public static boolean needsEnvelope(Class<?> declared) {
        return declared == Action.class || declared == FileAction.class;
    }

    public JsonValue write(Object value) {
        return forms.computeIfAbsent(
                        value.getClass(), type -> JsonForm.find(type).orElseThrow())
                .write(value);
    }
}
