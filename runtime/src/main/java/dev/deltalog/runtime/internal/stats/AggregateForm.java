package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.Bytes;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.TextForms;
import dev.deltalog.model.internal.json.WireSchema;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.Aggregate;
import dev.deltalog.runtime.internal.text.Texts;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;

/** In JSON, an aggregate's value comes with a type that holds it, so that it is read back in the same Java class. */
public final class AggregateForm implements JsonForm<Aggregate<?>> {
    @Override
    public JsonValue write(Aggregate<?> aggregate) {
        JsonObject json = JsonObject.empty().with("exact", JsonValue.of(aggregate.isExact()));
        if (!aggregate.isExact()) {
            return JsonValue.of(
                    json.with("doubt", JsonValue.of(aggregate.getDoubt().orElseThrow())));
        }
        return JsonValue.of(aggregate
                .getValue()
                .map(value -> json.with("type", JsonValue.of(typeOf(value).toString()))
                        .with("value", jsonOf(value)))
                .orElse(json));
    }

    @Override
    public Aggregate<?> read(JsonValue json) {
        JsonObject object = JsonForm.object(json);
        if (!member(object, "exact")
                .asBoolean()
                .orElseThrow(() -> new DeltaLogException("'exact' must be true or false"))) {
            return new Aggregate<>(null, JsonForm.string(member(object, "doubt")));
        }
        return new Aggregate<>(
                object.get("value")
                        .filter(value -> !value.equals(JsonValue.NULL))
                        .map(value -> valueOf(value, member(object, "type")))
                        .orElse(null),
                null);
    }

    @Override
    public WireSchema jsonSchema(Class<?> type) {
        return new WireSchema(type, """
                {"type": "object", "required": ["exact"],
                 "properties": {"exact": {"type": "boolean"}, "type": {"type": "string"}, "value": {},
                  "doubt": {"type": "string"}}}""", List.of());
    }

    private static DataType typeOf(Object value) {
        if (value instanceof BigDecimal number) {
            int scale = Math.max(0, number.scale());
            return DecimalType.of(Math.max(scale, number.setScale(scale).precision()), scale);
        }
        return Stream.of(PrimitiveType.values())
                .filter(type -> value.getClass().isInstance(TypedValues.convert(value, type)))
                .findFirst()
                .orElseThrow(() -> new DeltaLogException(
                        "no data type holds the " + value.getClass().getName() + " " + value));
    }

    private static JsonValue jsonOf(Object value) {
        if (value instanceof Number && TypedValues.isFinite(value)) {
            return JsonValue.number(value.toString());
        }
        if (value instanceof Boolean flag) {
            return JsonValue.of(flag);
        }
        if (value instanceof LocalDateTime time) {
            return JsonValue.of(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
        }
        return JsonValue.of((value instanceof byte[] bytes ? Bytes.copyOf(bytes) : value).toString());
    }

    private static Object valueOf(JsonValue json, JsonValue typeName) {
        DataType type = JsonForm.find(DataType.class).orElseThrow().read(typeName, DataType.class);
        String text = json.asString().orElseGet(json::toString);
        Object value = type == PrimitiveType.BINARY ? TextForms.parseBytes(text) : TypedValues.parse(text, type);
        if (value == null) {
            throw new DeltaLogException(Texts.quote(text) + " is not a value of type " + type);
        }
        return value;
    }

    private static JsonValue member(JsonObject object, String name) {
        return object.get(name).orElseThrow(() -> new DeltaLogException("'" + name + "' is missing"));
    }
}
