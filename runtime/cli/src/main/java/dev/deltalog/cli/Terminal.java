package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** The three standard streams, in UTF-8. Every line passes through {@link Text#printable} on its way out, and one for people loses the passwords of its URIs. */
final class Terminal {
    /** Stops a command whose output can no longer be written. {@link #finish} decides whether that is an error. */
    static final class OutputClosed extends DeltaLogException {
        private static final long serialVersionUID = 1L;

        OutputClosed(IOException cause) {
            super("cannot write the output", cause);
        }
    }

    static final int USUAL_WIDTH = 80;

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean styled;
    private final boolean stylesErrors;
    private final int width;
    private final Progress progress;
    private @Nullable IOException outputFailure;
    private boolean printsJson;

    /** A terminal on which no table wraps. */
    Terminal(InputStream in, OutputStream out, OutputStream err, boolean styled, boolean showsProgress) {
        this(in, out, err, styled, showsProgress, Integer.MAX_VALUE);
    }

    /** @param showsProgress whether stderr is a terminal */
    Terminal(InputStream in, OutputStream out, OutputStream err, boolean styled, boolean showsProgress, int width) {
        this.stylesErrors = styled && showsProgress;
        this.width = width;
        this.in = in;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.styled = styled;
        this.progress = new Progress(this.err, showsProgress);
    }

    static Terminal ofProcess() {
        // System.out is avoided because it hides write errors. Only the launcher can tell whether stderr is a terminal.
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Style.isWanted(Ansi.AUTO.enabled(), System.getenv()),
                Boolean.getBoolean("deltalog.progress"),
                widthIn(System.getenv()));
    }

    static int widthIn(Map<String, String> environment) {
        String columns = environment.getOrDefault("COLUMNS", "").strip();
        return columns.matches("[1-9]\\d{1,8}") ? Integer.parseInt(columns) : USUAL_WIDTH;
    }

    /** How many columns a table may take. */
    int width() {
        return width;
    }

    InputStream in() {
        // The progress line would overwrite what the user is typing.
        progress.stop();
        return in;
    }

    Progress progress() {
        return progress;
    }

    boolean isStyled() {
        return styled;
    }

    /** Programs read the output, and may commit it, so it stays whole. */
    void printJson(boolean json) {
        printsJson = json;
    }

    void line(String text) {
        line(text, styled ? Style.ofChange(text) : Style.PLAIN);
    }

    void line(String text, Style style) {
        String shown = Text.printable(printsJson ? text : Secrets.hidePasswords(text));
        write(styled && !printsJson ? style.apply(shown) : shown);
        write("\n");
    }

    void blankLine() {
        write("\n");
    }

    void heading(String text) {
        line(text, Style.BOLD);
    }

    void error(String message) {
        flush();
        errorLine("deltalog: " + message, message.startsWith("warning: ") ? Style.YELLOW : Style.RED);
    }

    /** A line on stderr that follows the output so far. */
    void note(String text) {
        flush();
        errorLine(text);
    }

    void errorLine(String text) {
        errorLine(text, Style.PLAIN);
    }

    private void errorLine(String text, Style style) {
        progress.stop();
        String shown = Text.printable(Secrets.hidePasswords(text));
        err.print((stylesErrors ? style.apply(shown) : shown) + "\n");
    }

    /**
     * Writes picocli's own text, and flushes. Returns false if output was lost, unless the reader just closed its pipe.
     */
    boolean finish(String helpText) {
        try {
            write(helpText);
        } catch (OutputClosed e) {
            // The failure was saved in outputFailure, and is reported below.
        }
        flush();
        String cause = outputFailure == null ? null : String.valueOf(outputFailure.getMessage());
        if (cause == null || cause.toLowerCase(Locale.ROOT).contains("pipe")) {
            return true;
        }
        error("cannot write the output: " + cause);
        return false;
    }

    private void write(String text) {
        progress.stop();
        try {
            out.write(text.getBytes(UTF_8));
            if (styled) {
                out.flush();
            }
        } catch (IOException e) {
            outputFailure = e;
            throw new OutputClosed(e);
        }
    }

    /** Lets the reader see what has been printed so far, and stops the command if there is no reader any more. */
    void deliver() {
        flush();
        if (outputFailure != null) {
            throw new OutputClosed(outputFailure);
        }
    }

    private void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            outputFailure = e;
        }
    }
}
