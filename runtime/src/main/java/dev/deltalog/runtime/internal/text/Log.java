package dev.deltalog.runtime.internal.text;

import dev.deltalog.model.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/** The library's way to SLF4J. It hides the passwords of URIs, also in the stack trace of a last argument. */
public record Log(Logger logger) {
    public static Log of(Class<?> source) {
        return new Log(LoggerFactory.getLogger(source));
    }

    public void warn(String format, @Nullable Object... arguments) {
        if (logger.isWarnEnabled()) {
            write(logger::warn, format, arguments);
        }
    }

    public void debug(String format, @Nullable Object... arguments) {
        if (logger.isDebugEnabled()) {
            write(logger::debug, format, arguments);
        }
    }

    static void write(BiConsumer<String, @Nullable Throwable> out, String format, @Nullable Object... arguments) {
        FormattingTuple event = MessageFormatter.arrayFormat(format, arguments);
        String message = Secrets.hidePasswords(event.getMessage());
        StringWriter trace = new StringWriter();
        if (event.getThrowable() != null) {
            event.getThrowable().printStackTrace(new PrintWriter(trace));
        }
        String shown = Secrets.hidePasswords(trace.toString());
        if (shown.equals(trace.toString())) {
            out.accept(message, event.getThrowable());
        } else {
            out.accept(message + System.lineSeparator() + shown, null);
        }
    }
}
