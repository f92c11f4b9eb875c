package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.time.Duration;

/** Says which commits are old enough for a log clean-up, ours or Delta Spark's. */
public final class LogRetention {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private LogRetention() {}

    /** The last midnight that is at least the retention before {@code now}. A commit of that time or earlier has expired. */
    public static long cutOff(Metadata metadata, long now) {
        Duration retention = TableProperty.LOG_RETENTION.duration(metadata).orElseThrow();
        return retention.toDays() > now / DAY ? -1 : Math.floorDiv(now - retention.toMillis(), DAY) * DAY;
    }
}
