package dev.deltalog.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base of every command. It provides the terminal, and turns a failure into a message and an exit status. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    private int status = Main.DONE;

    abstract void run(Terminal terminal);

    @Override
    public final Integer call() {
        Terminal terminal = ((Main) spec().root().userObject()).terminal;
        terminal.progress().start(spec().name());
        try {
            run(terminal);
            return status;
        } catch (Terminal.OutputClosed e) {
            return status;
        } catch (ParameterException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            return Failures.report(e, terminal, isVerbose());
        }
    }

    boolean isVerbose() {
        return false;
    }

    /** Makes the exit status 1, even if the output is cut short. */
    final void foundFault() {
        status = Main.FAULT;
    }

    final ParameterException wrongUsage(String message) {
        return new ParameterException(spec().commandLine(), message);
    }

    final CommandSpec spec() {
        return Objects.requireNonNull(spec);
    }
}
