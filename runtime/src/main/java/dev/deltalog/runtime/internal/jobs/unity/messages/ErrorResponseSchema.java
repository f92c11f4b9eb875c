package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** The body of an answer that is no success. */
@Value.Immutable
@WireType
public interface ErrorResponseSchema {
    Optional<ErrorDetails> getError();

    /** Release 0.6.0 answers in this shape of its older API while it authorizes a request. */
    @WireName("error_code")
    Optional<String> getErrorCode();

    Optional<String> getMessage();
}
