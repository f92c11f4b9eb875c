package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JMH benchmarks of the codecs, a row for each. */
record Microbenchmarks() implements Job {
    private static final String ALLOCATION = ":gc.alloc.rate.norm";

    @Override
    public String name() {
        return "jmh";
    }

    @Override
    public List<Row> measure(Runner runner) throws IOException {
        String effort = runner.options().smoke() ? "-f 0 -wi 0 -i 1 -r 20ms" : "-f 1 -wi 2 -w 1s -i 5 -r 300ms";
        Path csv = Files.createTempFile("jmh", ".csv");
        try {
            List<String> arguments =
                    new ArrayList<>(List.of((effort + " -foe true -prof gc -rf csv -rff").split(" ", -1)));
            arguments.add(csv.toString());
            runner.jvms()
                    .run(
                            Options.OURS,
                            List.of("-Duser.language=en", "-Duser.country=US"),
                            "org.openjdk.jmh.Main",
                            arguments.toArray(String[]::new));
            return rows(Files.readAllLines(csv));
        } finally {
            Files.delete(csv);
        }
    }

    /** The columns are the benchmark, mode, threads, samples, score, error and unit. */
    private static List<Row> rows(List<String> lines) {
        Map<String, String[]> scores = new LinkedHashMap<>();
        lines.stream()
                .skip(1)
                .map(line -> line.replace("\"", "").split(",", -1))
                .forEach(cells -> scores.put(cells[0], cells));
        List<Row> rows = new ArrayList<>();
        scores.forEach((name, time) -> {
            String[] bytes = scores.get(name + ALLOCATION);
            if (bytes != null) {
                rows.add(Row.of(
                        "`" + name.substring(name.lastIndexOf('.') + 1) + "`",
                        String.format(
                                Locale.ROOT,
                                "%.1f +/- %.1f %s",
                                Double.valueOf(time[4]),
                                Double.valueOf(time[5]),
                                time[6]),
                        String.format(Locale.ROOT, "%,.0f B", Double.valueOf(bytes[4]))));
            }
        });
        return rows;
    }
}
