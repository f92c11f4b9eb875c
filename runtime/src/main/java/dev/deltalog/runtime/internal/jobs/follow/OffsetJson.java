package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.JsonInput;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.WireSchema;
import dev.deltalog.runtime.follow.FollowOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The two stored forms of an offset: ours, and that of Spark's Delta source. */
public final class OffsetJson {
    private static final long FORMAT = 1;

    /** Spark reserves 2, and writes 3 only at a change of schema. */
    private static final Set<Long> SPARK_FORMATS = Set.of(1L, 3L);

    /** Each lies before a version's first file: its start in either format, and the two stops at a change of schema. */
    private static final Set<Long> SPARK_STARTS = Set.of(-1L, -100L, -20L, -19L);

    private final JsonObject object;

    private OffsetJson(JsonObject object) {
        this.object = object;
    }

    /** Mappers and Kryo use our stored form. */
    public static final class Form implements JsonForm<FollowOffset> {
        @Override
        public JsonValue write(FollowOffset offset) {
            return JsonValue.of(objectOf(offset));
        }

        @Override
        public FollowOffset read(JsonValue json) {
            return offsetOf(JsonForm.object(json));
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return new WireSchema(type, """
                    {"type": "object", "required": ["tableId", "version", "position", "inSnapshot"],
                     "properties": {"format": {"type": "integer"}, "tableId": {"type": "string"},
                      "version": {"type": "integer", "format": "int64"},
                      "position": {"type": "integer", "format": "int64"}, "inSnapshot": {"type": "boolean"}}}""", List.of());
        }
    }

    private static JsonObject parse(String json) {
        return JsonStrings.parse(json, "the offset", JsonInput::readObject);
    }

    public static String write(FollowOffset offset) {
        return objectOf(offset).toString();
    }

    public static FollowOffset read(String json) {
        return offsetOf(parse(json));
    }

    private static JsonObject objectOf(FollowOffset offset) {
        return JsonObject.empty()
                .with("format", JsonValue.of(FORMAT))
                .with("tableId", JsonValue.of(offset.getTableId()))
                .with("version", JsonValue.of(offset.getVersion()))
                .with("position", JsonValue.of(offset.getPosition()))
                .with("inSnapshot", JsonValue.of(offset.isInSnapshot()));
    }

    private static FollowOffset offsetOf(JsonObject object) {
        OffsetJson fields = new OffsetJson(object);
        if (fields.object.get("reservoirId").isPresent()) {
            throw new DeltaLogException("the offset is one of Spark's. Read it with fromSparkJson");
        }
        // Under release 0.2.0, a mapper wrote no format.
        if (fields.member("format").isPresent()) {
            fields.checkFormat("format", Set.of(FORMAT));
        }
        return new FollowOffset(
                fields.text("tableId"), fields.number("version"), fields.number("position"), fields.flag("inSnapshot"));
    }

    /** Spark names the last file taken. It passes over an index beyond its own files, where our other changes lie. */
    public static String writeSparks(FollowOffset offset) {
        return JsonObject.empty()
                .with("sourceVersion", JsonValue.of(1))
                .with("reservoirId", JsonValue.of(offset.getTableId()))
                .with("reservoirVersion", JsonValue.of(offset.getVersion()))
                .with("index", JsonValue.of(offset.getPosition() - 1))
                .with("isStartingVersion", JsonValue.of(offset.isInSnapshot()))
                .toString();
    }

    public static FollowOffset readSparks(String json) {
        OffsetJson fields = new OffsetJson(parse(json));
        fields.checkFormat("sourceVersion", SPARK_FORMATS);
        long index = fields.number("index");
        return new FollowOffset(
                fields.text("reservoirId"),
                fields.number("reservoirVersion"),
                SPARK_STARTS.contains(index) ? 0 : index + 1,
                fields.flag("isStartingVersion"));
    }

    private void checkFormat(String name, Set<Long> known) {
        if (!known.contains(number(name))) {
            throw new DeltaLogException(
                    "the offset has " + name + " " + number(name) + ", which is unknown to this library");
        }
    }

    private String text(String name) {
        return field(name, JsonValue::asString, "a string");
    }

    private long number(String name) {
        return field(name, JsonValue::asLong, "a whole number");
    }

    private boolean flag(String name) {
        return field(name, JsonValue::asBoolean, "true or false");
    }

    /** Under release 0.2.0, a mapper's naming strategy could make {@code table_id} of {@code tableId}. */
    private Optional<JsonValue> member(String name) {
        return object.get(name)
                .or(() -> object.asMap().entrySet().stream()
                        .filter(member ->
                                member.getKey().replaceAll("[-_.]", "").equalsIgnoreCase(name))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    private <T> T field(String name, Function<JsonValue, Optional<T>> as, String expected) {
        Optional<JsonValue> value = member(name);
        return value.flatMap(as)
                .orElseThrow(() -> new DeltaLogException("the offset's " + name + " must be " + expected + ", but is "
                        + value.map(JsonValue::toString).orElse("missing")));
    }
}
