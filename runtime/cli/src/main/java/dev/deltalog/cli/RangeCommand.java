package dev.deltalog.cli;

import java.lang.annotation.Target;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that works on a range of a table's versions. */
abstract class RangeCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    /** Each command declares the option itself, as it means something else in each. */
    @Nullable
    Long from;

    @Option(
            names = "--since",
            order = 2,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Cover the commits at or after this time.")
    @Nullable
    Instant since;

    @Option(
            names = "--to",
            order = 3,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "The last version. By default, the newest.")
    @Nullable
    Long to;

    /** The log, and the last version if one was given in any way. */
    final Target openRange() {
        Target target = open(table);
        if ((from != null && since != null) || (to != null && target.version().isPresent())) {
            throw wrongUsage("Give the range only one start and one end");
        }
        if (from != null && to != null && to < from) {
            throw wrongUsage("--to " + to + " is before --from " + from);
        }
        return new Target(target.log(), Optional.ofNullable(to).or(target::version));
    }
}
