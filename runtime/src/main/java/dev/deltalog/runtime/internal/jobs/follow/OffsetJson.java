package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonInput;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.runtime.follow.FollowOffset;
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

    private OffsetJson(String json) {
        this.object = JsonStrings.parse(json, "the offset", JsonInput::readObject);
    }

    public static String write(FollowOffset offset) {
        return JsonObject.empty()
                .with("format", JsonValue.of(FORMAT))
                .with("tableId", JsonValue.of(offset.getTableId()))
                .with("version", JsonValue.of(offset.getVersion()))
                .with("position", JsonValue.of(offset.getPosition()))
                .with("inSnapshot", JsonValue.of(offset.isInSnapshot()))
                .toString();
    }

    public static FollowOffset read(String json) {
        OffsetJson fields = new OffsetJson(json);
        if (fields.object.get("reservoirId").isPresent()) {
            throw new DeltaLogException("the offset is one of Spark's. Read it with fromSparkJson");
        }
        fields.checkFormat("format", Set.of(FORMAT));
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
        OffsetJson fields = new OffsetJson(json);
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

    private <T> T field(String name, Function<JsonValue, Optional<T>> as, String expected) {
        Optional<JsonValue> value = object.get(name);
        return value.flatMap(as)
                .orElseThrow(() -> new DeltaLogException("the offset's " + name + " must be " + expected + ", but is "
                        + value.map(JsonValue::toString).orElse("missing")));
    }
}
