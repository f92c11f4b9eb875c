package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.DeltaTableUtils;
import dev.deltalog.runtime.TimeTravelPath;
import dev.deltalog.runtime.maintenance.Tables;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reaches storage, and prints for people or as JSON. */
abstract class StoreCommand extends Subcommand {
    static final String TABLE = "A path or URI, or a name in the --catalog.";
    static final String TABLE_AT = TABLE + " It may end in @v12 or @yyyyMMddHHmmssSSS (UTC).";

    private static final String LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

    @Option(names = "--json", order = 100, description = "Print JSON Lines.")
    boolean json;

    @Option(
            names = {"-D", "--conf"},
            order = 101,
            paramLabel = "KEY=VALUE",
            description = "A Hadoop setting. It overrides those from files.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--conf-file",
            order = 102,
            paramLabel = "FILE",
            description = "Hadoop settings, in the form of core-site.xml.")
    List<File> settingsFiles = new ArrayList<>();

    @Option(names = "--verbose", order = 103, description = "Show the libraries' log, and the stack trace of an error.")
    boolean verbose;

    @Option(
            names = "--ignore-checksums",
            order = 104,
            description = "Read the log even if a .crc file shows that it is damaged.")
    boolean ignoreChecksums;

    @Mixin
    CatalogOptions catalog = new CatalogOptions();

    private @Nullable Configuration configuration;
    private DeltaLogOptions options = DeltaLogOptions.defaults();

    abstract void execute(Terminal terminal);

    @Override
    final void run(Terminal terminal) {
        terminal.printJson(json);
        if (System.getProperty(LOG_LEVEL) == null) {
            System.setProperty(LOG_LEVEL, verbose ? "info" : "off");
            // Some connectors print notices of their own, which would break the rule of one line for one error.
            System.setErr(
                    verbose ? new LogLines(terminal) : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        }
        if (catalog.lacksUrl()) {
            throw wrongUsage("--token-file, --own-credentials and --allow-http need --catalog");
        }
        options = options.withListener(listener(terminal)).withStrictChecksums(!ignoreChecksums);
        afterParsing();
        execute(terminal);
    }

    /** Lets a base command settle options that depend on each other. */
    void afterParsing() {}

    /** Hears from every table that the command opens. */
    DeltaLogListener listener(Terminal terminal) {
        return terminal.progress();
    }

    @Override
    final boolean isVerbose() {
        return verbose;
    }

    final Configuration configuration() {
        if (configuration == null) {
            configuration = HadoopSettings.of(settingsFiles, settings, System.getenv());
        }
        return configuration;
    }

    final TimeTravelPath split(String table) {
        if (!table.contains("@")) {
            return new TimeTravelPath(table, null);
        }
        // A name in a catalog is no path on the default file system.
        return DeltaTableUtils.extractIfPathContainsTimeTravel(
                catalog.isGiven() || needsNoSettings(table) ? new Configuration(false) : configuration(), table);
    }

    /** The table that an argument names, once any suffix is split off. */
    final TableAddress address(String table) {
        return catalog.isGiven()
                ? new TableAddress.InCatalog(catalog.connect(configuration()).withLogOptions(options), table)
                : new TableAddress.AtPath(atPath(table));
    }

    final DeltaLog atPath(String table) {
        return needsNoSettings(table)
                ? DeltaLog.forTable(table, options)
                : DeltaLog.forTable(configuration(), table, options);
    }

    /** The tables of a directory, or of a schema in the catalog. */
    final Tables tablesOf(String root, Terminal terminal) {
        return LakeLines.reportingFailure(
                root,
                json,
                terminal,
                () -> catalog.isGiven()
                        ? Tables.in(catalog.connect(configuration()).withLogOptions(options), root)
                        : Tables.below(configuration(), root, options));
    }

    /** Whether the command opens no file outside the log. Such files may lie on another store, which needs its settings. */
    boolean readsOnlyTheLog() {
        return false;
    }

    private boolean needsNoSettings(String table) {
        return readsOnlyTheLog()
                && !table.contains(":")
                && settings.isEmpty()
                && settingsFiles.isEmpty()
                && Thread.currentThread().getContextClassLoader().getResource("core-site.xml") == null;
    }

    /** Opens a table's log for a command that does not support time travel. */
    final DeltaLog wholeLog(String table) {
        Hints.refuseBareVersion(table, this);
        return wholeTable(table).log();
    }

    /** The same, for a command that may create the table or change its definition. */
    final TableAddress wholeTable(String table) {
        if (split(table).getTimeTravel().isPresent()) {
            throw wrongUsage(spec().name() + " works on the table as it is now: leave the suffix off " + table);
        }
        return address(table);
    }

    /** Sends the lines of the logging back end, which may quote a log, through the terminal's escaping. */
    private static final class LogLines extends PrintStream {
        private final Terminal terminal;

        LogLines(Terminal terminal) {
            super(OutputStream.nullOutputStream(), false, UTF_8);
            this.terminal = terminal;
        }

        @Override
        public void println(@Nullable String line) {
            terminal.errorLine(String.valueOf(line).replace("\t", "    "));
        }

        @Override
        public void println(@Nullable Object line) {
            println(String.valueOf(line));
        }
    }
}
