package dev.deltalog.model;

import java.io.Serializable;
import org.immutables.value.Value;

/** A record that keeps the JSON fields it does not know. A schema that does not extend this skips them. */
public interface Extensible extends Serializable {
    /** The fields that a newer or foreign writer added. They pass through JSON, but not through checkpoints. */
    @Value.Default
    default UnknownFields getUnknownFields() {
        return UnknownFields.none();
    }
}
