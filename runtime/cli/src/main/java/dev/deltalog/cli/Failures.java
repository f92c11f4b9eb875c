package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.expressions.ExpressionException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Prints a failure as one line, and chooses the exit status. */
final class Failures {
    static final String MAP_COLUMNS = "--set delta.columnMapping.mode=name --upgrade-protocol";

    private static final Pattern DECLARES_DUTIES = Pattern.compile("rowDutiesMet\\(([\"\\w, ]+)\\)");

    private Failures() {}

    static int report(Throwable failure, Terminal terminal, boolean withStackTrace) {
        terminal.error(describe(failure).replaceAll("\\s*\\R\\s*", " "));
        if (withStackTrace) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            trace.toString().lines().forEach(line -> terminal.errorLine(line.replace("\t", "    ")));
        }
        return failure instanceof ExpressionException ? Main.USAGE : Main.FAULT;
    }

    private static String describe(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "out of memory. Give the JVM more, as in DELTALOG_OPTS=-Xmx8g";
        }
        boolean hasUserMessage =
                failure instanceof DeltaLogException || failure instanceof UnsupportedOperationException;
        String message = hasUserMessage && failure.getMessage() != null ? failure.getMessage() : failure.toString();
        if (lacksAClass(failure)) {
            return message + ". Name the jars of this store's Hadoop connector in DELTALOG_CLASSPATH";
        }
        return StoreFailures.describe(failure)
                .orElse(hasUserMessage ? inOptions(message) : message + " (--verbose shows where)");
    }

    /** A refusal names the calls of the API that would mend it. Here, options do that. */
    private static String inOptions(String message) {
        return DECLARES_DUTIES
                .matcher(message.replace("upgradeProtocol()", "--upgrade-protocol")
                        .replace(
                                "without delta.enableTypeWidening=true",
                                "without --set delta.enableTypeWidening=true --upgrade-protocol")
                        .replace("(delta.columnMapping.mode=name)", "(turn it on with alter " + MAP_COLUMNS + ")"))
                .replaceAll(call -> "--row-duties-met " + call.group(1).replaceAll("[\" ]", ""));
    }

    private static boolean lacksAClass(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClassNotFoundException
                    || cause instanceof NoClassDefFoundError
                    || cause instanceof UnsupportedFileSystemException) {
                return true;
            }
        }
        return false;
    }
}
