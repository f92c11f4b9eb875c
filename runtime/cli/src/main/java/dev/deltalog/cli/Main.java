package dev.deltalog.cli;

import dev.deltalog.model.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of the command line. */
@Command(
        name = "deltalog",
        header = "Reads, checks and commits to Delta Lake transaction logs.",
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "%nCommands:%n",
        optionListHeading = "%n",
        footer = {
            "%nExamples:",
            "  deltalog describe docs/examples/orders",
            "  deltalog files docs/examples/orders@v2 --where \"day = '2025-03-02' AND id < 300\"",
            "  deltalog history --help",
            "%nExit status: 0 done, 1 the table or the input is at fault, 2 wrong usage."
        })
public final class Main {
    static final int DONE = 0;
    static final int FAULT = 1;
    static final int USAGE = 2;

    static final List<Class<?>> COMMANDS = List.of(
            DescribeCommand.class,
            FilesCommand.class,
            PartitionsCommand.class,
            QueryCommand.class,
            HistoryCommand.class,
            ChangesCommand.class,
            DiffCommand.class,
            ActionsCommand.class,
            VerifyCommand.class,
            RepairCommand.class,
            DriftCommand.class,
            CreateCommand.class,
            AlterCommand.class,
            CommitCommand.class,
            AddCommand.class,
            ConvertCommand.class,
            CheckpointCommand.class,
            CompactCommand.class,
            CleanupCommand.class,
            VacuumCommand.class,
            OptimizeCommand.class,
            StorageCommand.class,
            TablesCommand.class,
            MaintainCommand.class,
            RestoreCommand.class,
            RevertCommand.class,
            AnalyzeCommand.class,
            CloneCommand.class,
            SchemaCommand.class,
            CompletionCommand.class);

    final Terminal terminal;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version of deltalog.")
    boolean version;

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs one command, and exits with its status. */
    public static void main(String[] args) {
        // Picocli would search every jar for Groovy, and load JDBC for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        System.exit(run(Terminal.ofProcess(), args));
    }

    static int run(Terminal terminal, String... args) {
        if (args.length > 0 && args[0].equals("help")) {
            return args.length == 1 ? run(terminal, "--help") : run(terminal, args[1], "--help");
        }
        String release = Main.class.getPackage().getImplementationVersion();
        StringWriter helpText = new StringWriter();
        CommandLine line = commandLine(terminal, args)
                .setOut(new PrintWriter(helpText))
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.isStyled() ? Ansi.ON : Ansi.OFF))
                // A table's name may start with "@".
                .setExpandAtFiles(false)
                .setUsageHelpWidth(Terminal.USUAL_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(24)
                .setParameterExceptionHandler((failure, unused) -> wrongUsage(terminal, failure, args));
        line.getCommandSpec().version("deltalog " + (release == null ? "(unpackaged)" : release));
        Examples.fit(line);
        if (args.length == 0) {
            line.getUsageMessage(Ansi.OFF).lines().forEach(terminal::errorLine);
            return USAGE;
        }
        Optional<String> mistake = ArgumentEncoding.findError(args)
                .or(() -> Hints.forCommand(args[0]))
                .or(() -> Hints.forTilde(args));
        if (mistake.isPresent()) {
            terminal.error(mistake.get());
            return USAGE;
        }
        int status = line.execute(args);
        return terminal.finish(helpText.toString()) ? status : FAULT;
    }

    /** Reflecting on all commands would take a tenth of a second, so one that is named at once is the only one. */
    private static CommandLine commandLine(Terminal terminal, String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command != CompletionCommand.class
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine line = new CommandLine(new Main(terminal));
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line;
    }

    /** A message quotes a mistyped setting. Its value follows the name after a sign or a space, or is the next argument. */
    private static String withoutSecrets(String message, String... args) {
        String shown = message;
        for (int i = 0; i < args.length; i++) {
            String[] setting = args[i].replaceFirst("^--[\\w-]+=", "").split("[\\s:=]+", 2);
            String value = setting.length == 2 ? setting[1] : i + 1 < args.length ? args[i + 1] : "";
            if (setting[0].matches("\\w[\\w.-]*")
                    && Secrets.isName(setting[0])
                    && !value.isEmpty()
                    && !value.startsWith("--")) {
                shown = shown.replaceAll(Pattern.quote(value) + "(?='|$)", Secrets.HIDDEN);
            }
        }
        return shown;
    }

    private static int wrongUsage(Terminal terminal, ParameterException failure, String... args) {
        String guess = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                ? unmatched.getSuggestions().stream()
                        .findFirst()
                        .map(name -> " Did you mean " + name + "?")
                        .orElse("")
                : "";
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        // The usual message would repeat the value, and this one is a secret.
        boolean hasToken = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                && unmatched.getUnmatched().stream().anyMatch(word -> word.matches("(?is)-.*token(=.*)?"));
        terminal.error((hasToken
                        ? "A token is never an argument. Set DELTALOG_CATALOG_TOKEN, or pass --token-file."
                        : withoutSecrets(String.valueOf(failure.getMessage()), args) + "." + guess)
                + " See '" + command + " --help'.");
        return USAGE;
    }
}
