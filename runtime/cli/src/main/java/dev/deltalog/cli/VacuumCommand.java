package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.VacuumLine;
import dev.deltalog.cli.internal.json.VacuumLineJson;
import dev.deltalog.cli.internal.json.VacuumListLine;
import dev.deltalog.cli.internal.json.VacuumListLineJson;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.maintenance.VacuumResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "vacuum",
        header = "Show the files that no retained version needs, and delete them only with --apply.",
        description =
                "It stays under the table's root, follows no link, and keeps any file that it is not sure of. A deletion cannot be undone.",
        footer = {"  deltalog vacuum /data/orders", "  deltalog vacuum /data/orders --retain 14d --lite --apply"})
final class VacuumCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--retain",
            order = 1,
            paramLabel = "TIME",
            converter = Converters.Length.class,
            description = "How long files stay, such as 14d or 36h. The default is delta.deletedFileRetentionDuration.")
    @Nullable
    Duration retention;

    @Option(names = "--lite", order = 2, description = "Find the files in the log, and list no directory.")
    boolean lite;

    @Option(
            names = "--force",
            order = 3,
            description = "Accept a retention below the table's, or below a day. Nothing else may be using the table.")
    boolean force;

    @Option(
            names = "--commits",
            order = 4,
            negatable = true,
            description = "Whether to commit VACUUM START and VACUUM END. The default is to do so, except on S3.")
    @Nullable
    Boolean commits;

    @Option(names = "--list", order = 5, description = "Print every file that would go, in place of the summary.")
    boolean list;

    @Override
    void execute(Terminal terminal) {
        if (list && apply) {
            throw wrongUsage("--list only shows a plan: leave out --list or --apply");
        }
        Vacuum vacuum = Vacuum.plan(wholeLog(table), options());
        Optional<VacuumResult> result = applyIfAsked(vacuum);
        List<String> warnings = new ArrayList<>(vacuum.getWarnings());
        result.ifPresent(done -> warnings.addAll(done.getWarnings()));
        Warnings.print(warnings, terminal);
        FileSummary files = result.map(VacuumResult::getDeletedFiles).orElse(vacuum.getFiles());
        long directories = result.map(VacuumResult::getDeletedDirectories)
                .orElse((long) vacuum.getEmptyDirectories().size());
        if (list) {
            vacuum.files().map(String::valueOf).forEach(path -> {
                if (json) {
                    JsonPrinter.print(
                            terminal,
                            VacuumListLineJson.toJson(
                                    VacuumListLine.builder().path(path).build()));
                } else {
                    terminal.line(path);
                }
            });
        } else if (json) {
            VacuumLine line = VacuumLine.builder()
                    .applied(apply)
                    .lite(lite)
                    .readVersion(vacuum.getVersion())
                    .cutOff(vacuum.getCutOff().toEpochMilli())
                    .files(files)
                    .numDirectories(directories)
                    .sparedFiles(vacuum.getSparedFiles())
                    .clones(JsonPrinter.texts(vacuum.getClones()))
                    .warnings(warnings)
                    .build();
            JsonPrinter.print(terminal, VacuumLineJson.toJson(line));
        } else {
            print(vacuum, files, directories, terminal);
        }
    }

    private VacuumOptions options() {
        VacuumOptions options = VacuumOptions.defaults().withLite(lite).withForce(force);
        options = retention == null ? options : options.withRetention(retention);
        return commits == null ? options : options.withCommits(commits);
    }

    private void print(Vacuum vacuum, FileSummary files, long directories, Terminal terminal) {
        String deed = apply ? "Deleted" : "Would delete";
        FileSummaries.print(deed, files, terminal);
        if (directories > 0) {
            terminal.line(deed + " " + Text.number(directories)
                    + (directories == 1 ? " empty directory." : " empty directories."));
        }
        FileSummaries.print(apply ? "Spared" : "Would spare", vacuum.getSparedFiles(), terminal);
        vacuum.getClones().forEach(clone -> terminal.line("The files that the clone " + clone + " needs stay."));
        boolean nothing = files.getCount() + directories == 0;
        terminal.line((nothing ? "Nothing to delete. " : "") + "Files written or removed since "
                + Text.time(vacuum.getCutOff()) + " stay." + (apply || nothing ? "" : " " + howToApply()));
    }
}
