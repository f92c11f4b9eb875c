package dev.deltalog.model;

import org.jspecify.annotations.Nullable;

/** The root of this library's failures. The message names the place (file, line, field or version) and the cause. It never repeats the password of a URI. */
public class DeltaLogException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with no underlying cause. */
    public DeltaLogException(String message) {
        super(hidePasswords(message));
    }

    /** Creates a failure that another one led to. */
    public DeltaLogException(String message, @Nullable Throwable cause) {
        super(hidePasswords(message), cause);
    }

    private static @Nullable String hidePasswords(@Nullable String message) {
        return message == null ? null : Secrets.hidePasswords(message);
    }
}
