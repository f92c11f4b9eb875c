package dev.deltalog.model;

import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.model.internal.json.TextForms;
import dev.deltalog.model.internal.json.WireSchema;
import java.util.List;
import java.util.Map;

/** The JSON forms of this package's hand-written values. */
final class ValueForms {
    private static final String ANY_OBJECT = "{\"type\": \"object\", \"additionalProperties\": {}}";

    private ValueForms() {}

    public static final class OfJsonValue implements JsonForm<JsonValue> {
        @Override
        public JsonValue write(JsonValue value) {
            return value;
        }

        @Override
        public JsonValue read(JsonValue json) {
            return json;
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.of(type, "{\"description\": \"Any JSON value.\"}");
        }
    }

    public static final class OfJsonObject implements JsonForm<JsonObject> {
        @Override
        public JsonValue write(JsonObject object) {
            return JsonValue.of(object);
        }

        @Override
        public JsonObject read(JsonValue json) {
            return JsonForm.object(json);
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.of(type, ANY_OBJECT);
        }
    }

    public static final class OfBytes implements JsonForm<Bytes> {
        @Override
        public JsonValue write(Bytes bytes) {
            return JsonValue.of(bytes.toString());
        }

        @Override
        public Bytes read(JsonValue json) {
            return Bytes.copyOf(TextForms.parseBytes(JsonForm.string(json)));
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.ofString(type, "Bytes in Base64.");
        }
    }

    public static final class OfStringMap implements JsonForm<StringMap> {
        @Override
        public JsonValue write(StringMap map) {
            return JsonValue.parse(JsonStrings.format(out -> out.writeStringMap(map)));
        }

        @Override
        public StringMap read(JsonValue json) {
            return JsonStrings.parse(json.toString(), "map", in -> in.readStringMap());
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.of(type, """
                    {"type": "object", "additionalProperties": {"type": ["string", "null"]}}""");
        }
    }

    /** The fields alone: which defaults were absent means something only inside their record. */
    public static final class OfUnknownFields implements JsonForm<UnknownFields> {
        @Override
        public JsonValue write(UnknownFields unknown) {
            return JsonValue.of(unknown.asObject());
        }

        @Override
        public UnknownFields read(JsonValue json) {
            return UnknownFields.of(JsonForm.object(json));
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.of(type, ANY_OBJECT);
        }
    }

    /** The line of the log that holds the action. */
    public static final class OfAction implements JsonForm<Action> {
        @Override
        public JsonValue write(Action action) {
            return JsonValue.parse(ActionJson.write(action));
        }

        @Override
        public Action read(JsonValue json) {
            Action action = ActionJson.read(json.toString()).unwrap();
            if (action instanceof UnknownAction unknown) {
                unknown.line().getUnknownFields().names().forEach(OfAction::refuseFieldOfAnAction);
            }
            return action;
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            WireSchema line = SingleActionJson.CODEC.jsonSchema();
            JsonObject envelope = JsonObject.parse(line.json());
            JsonObject kinds = JsonForm.object(envelope.get("properties").orElseThrow());
            for (Map.Entry<String, JsonValue> kind : kinds.asMap().entrySet()) {
                if (!type.isAssignableFrom(line.referencedBy(JsonForm.object(kind.getValue()))
                        .orElseThrow()
                        .type())) {
                    kinds = kinds.without(kind.getKey());
                }
            }
            JsonObject described = envelope.with("properties", JsonValue.of(kinds))
                    .with("description", JsonValue.of("One action, under the name of its kind."));
            return new WireSchema(type, JsonValue.of(described).toString(), line.parts());
        }

        /** Or an action without its envelope would pass for one that is unknown. */
        private static void refuseFieldOfAnAction(String name) {
            if (SingleActionJson.shape().parts().values().stream()
                    .anyMatch(action ->
                            action.depth() == 0 && action.shape().get().fields().contains(name))) {
                throw new DeltaLogException("expected an action in its envelope, such as {\"add\": {...}}, but found"
                        + " the field \"" + name + "\" of a bare one. Write action.wrap(), or declare the type Action");
            }
        }
    }

    /** Its two actions, each under its name in the log. */
    public static final class OfRowRemoval implements JsonForm<RowRemoval> {
        @Override
        public JsonValue write(RowRemoval removal) {
            return JsonValue.of(JsonObject.empty()
                    .with("add", JsonValue.parse(AddFileJson.toJson(removal.getAdd())))
                    .with("remove", JsonValue.parse(RemoveFileJson.toJson(removal.getRemove()))));
        }

        @Override
        public RowRemoval read(JsonValue json) {
            return new RowRemoval(
                    AddFileJson.fromJson(member(json, "add")), RemoveFileJson.fromJson(member(json, "remove")));
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return new WireSchema(type, """
                    {"type": "object", "required": ["add", "remove"],
                     "properties": {"add": {"$ref": 0}, "remove": {"$ref": 1}}}""", List.of(AddFileJson.CODEC::jsonSchema, RemoveFileJson.CODEC::jsonSchema));
        }

        private static String member(JsonValue json, String name) {
            return JsonForm.object(json)
                    .get(name)
                    .orElseThrow(() -> new DeltaLogException("'" + name + "' is missing"))
                    .toString();
        }
    }
}
