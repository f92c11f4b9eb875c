package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.List;

/** An entry of the {@link Catalog}. */
interface Job {
    /** What {@code --job} calls it. Related entries share a name. */
    String name();

    /** Throws if an answer is wrong. */
    List<Row> measure(Runner runner) throws IOException;

    interface OneRow {
        Row measure(Runner runner) throws IOException;
    }

    static Job of(String name, OneRow row) {
        return new Job() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public List<Row> measure(Runner runner) throws IOException {
                return List.of(row.measure(runner));
            }
        };
    }
}
