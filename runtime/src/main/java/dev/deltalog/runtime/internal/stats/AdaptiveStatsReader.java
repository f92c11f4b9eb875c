package dev.deltalog.runtime.internal.stats;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the statistics of many files for a caller who names columns only afterwards. It reads the columns that were asked of
 * earlier files, since passing over a column costs much less than reading it. Thread-safe.
 */
public final class AdaptiveStatsReader {
    /** A caller who wants more is likely to want them all. */
    private static final int MAX_CHOSEN = 8;

    /** @param slots the columns that the reader reads, or null for all */
    private record Choice(@Nullable List<Integer> slots, StatsReader reader) {
        boolean has(int slot) {
            return slots == null || slots.contains(slot);
        }
    }

    private final List<TableColumn> columns;
    private volatile Choice choice;

    public AdaptiveStatsReader(List<TableColumn> columns) {
        this.columns = columns;
        this.choice = new Choice(List.of(), new StatsReader(columns, List.of()));
    }

    /** Reads one file's statistics. Fails if the text is not one JSON object. */
    public Figures read(String json) throws IOException {
        Choice now = choice;
        return new Figures(now, now.reader().read(json));
    }

    private synchronized void choose(int slot) {
        List<Integer> slots = choice.slots();
        if (slots != null && !slots.contains(slot)) {
            List<Integer> more = Stream.concat(slots.stream(), Stream.of(slot)).toList();
            choice = more.size() > MAX_CHOSEN
                    ? new Choice(null, new StatsReader(columns))
                    : new Choice(more, new StatsReader(columns, more));
        }
    }

    /** One file's statistics, as far as they have been read. */
    public final class Figures {
        private final Choice chosen;
        private final ParsedStats stats;

        private Figures(Choice chosen, ParsedStats stats) {
            this.chosen = chosen;
            this.stats = stats;
        }

        public ParsedStats stats() {
            return stats;
        }

        /** These figures if they have the column, or else those of a new read of the same text. */
        public Figures including(int slot, String json) throws IOException {
            if (chosen.has(slot)) {
                return this;
            }
            choose(slot);
            return read(json);
        }
    }
}
