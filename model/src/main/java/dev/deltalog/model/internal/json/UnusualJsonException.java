package dev.deltalog.model.internal.json;

import java.io.IOException;

/** The JSON is not for {@link PlainTokens} or {@link PlainSink}. It may be valid or not: Jackson decides that, and words any error. */
public final class UnusualJsonException extends IOException {
    private static final long serialVersionUID = 1L;

    UnusualJsonException() {}

    // It never reaches a user, and a stack trace would cost more than reading the text again.
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
