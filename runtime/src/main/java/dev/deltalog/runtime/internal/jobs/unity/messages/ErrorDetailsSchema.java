package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Why a request failed. */
@Value.Immutable
@WireType
public interface ErrorDetailsSchema {
    /** A name such as {@code NoSuchTableException}. */
    String getType();

    @Value.Default
    default String getMessage() {
        return "";
    }
}
