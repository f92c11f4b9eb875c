package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.TextForms;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request for an earlier state of a table: by version or by timestamp, never both. */
@DefaultSerializer(KryoValues.class)
public final class DeltaTimeTravelSpec implements Serializable {
    private static final long serialVersionUID = 1L;

    private final @Nullable Long version;
    private final @Nullable Instant timestamp;

    private DeltaTimeTravelSpec(@Nullable Long version, @Nullable Instant timestamp) {
        this.version = version;
        this.timestamp = timestamp;
    }

    /** Reads a version, or a time with its offset such as {@code 2025-01-31T12:00:00Z}. Spring converts a request's parameter with this. */
    public static DeltaTimeTravelSpec valueOf(String text) {
        String given = text.strip();
        return given.matches("-?[0-9]{1,18}")
                ? ofVersion(Long.parseLong(given))
                : ofTimestamp(TextForms.parseInstant(given));
    }

    /** Asks for a version, which cannot be negative. */
    public static DeltaTimeTravelSpec ofVersion(long version) {
        if (version < 0) {
            throw new DeltaLogException("version " + version + " is negative: versions start at 0");
        }
        return new DeltaTimeTravelSpec(version, null);
    }

    /** Asks for the newest version at or before an instant. */
    public static DeltaTimeTravelSpec ofTimestamp(Instant timestamp) {
        return new DeltaTimeTravelSpec(null, Objects.requireNonNull(timestamp));
    }

    /** The version, if that is what was asked for. */
    public Optional<Long> getVersion() {
        return Optional.ofNullable(version);
    }

    /** The instant, if that is what was asked for. */
    public Optional<Instant> getTimestamp() {
        return Optional.ofNullable(timestamp);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeltaTimeTravelSpec spec
                && Objects.equals(version, spec.version)
                && Objects.equals(timestamp, spec.timestamp);
    }

    @Override
    public int hashCode() {
        return Objects.hash(version, timestamp);
    }

    @Override
    public String toString() {
        return version != null ? "version " + version : "timestamp " + timestamp;
    }

    @JsonValue
    Wire wire() {
        return new Wire(version, timestamp == null ? null : timestamp.toString());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static DeltaTimeTravelSpec fromWire(Wire wire) {
        Long version = wire.version();
        String timestamp = wire.timestamp();
        if (version != null && timestamp == null) {
            return ofVersion(version);
        }
        if (version == null && timestamp != null) {
            return ofTimestamp(Instant.parse(timestamp));
        }
        throw new DeltaLogException("time travel takes either a version or a timestamp");
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(@Nullable Long version, @Nullable String timestamp) {}
}
