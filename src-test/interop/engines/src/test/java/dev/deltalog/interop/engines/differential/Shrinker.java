package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.CommitInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Cuts a sequence that ends in a disagreement down to the turns that it needs, and describes the result. */
final class Shrinker {
    private final Path folder;
    private List<Turn> turns;
    private Disagreement found;
    private String log = "";

    private Shrinker(Path folder, List<Turn> turns, Disagreement found) {
        this.folder = folder;
        this.turns = turns;
        this.found = found;
    }

    /** The shortest sequence found, and the log that it wrote, which a test without Spark can start from. */
    static String report(Path folder, List<Turn> turns, Disagreement found) {
        Shrinker shrinker = new Shrinker(folder, turns, found);
        shrinker.shrink();
        return shrinker.found.getMessage()
                + shrinker.turns.stream().map(turn -> "\n    " + turn).collect(Collectors.joining())
                + "\n  The log:" + shrinker.log;
    }

    private void shrink() {
        // Our own turns replay much faster than Spark's, and a fixed test can repeat them.
        List<Turn> ours = new ArrayList<>(turns);
        ours.subList(0, ours.size() - 1).replaceAll(turn -> new Turn(Turn.Writer.DELTALOG, turn.step()));
        if (!keepIfFailing(ours) && !keepIfFailing(turns)) {
            return;
        }
        // Spark does not read after every turn, so the last ones may have no part in it.
        while (turns.size() > 1 && keepIfFailing(turns.subList(0, turns.size() - 1))) {}
        for (int length = turns.size() / 2; length > 0; length /= 2) {
            for (int end = turns.size() - 1; end > 0; end = Math.min(end - length, turns.size() - 1)) {
                List<Turn> fewer = new ArrayList<>(turns);
                fewer.subList(Math.max(0, end - length), end).clear();
                keepIfFailing(fewer);
            }
        }
    }

    private boolean keepIfFailing(List<Turn> candidate) {
        try (Trial trial = new Trial(folder, new Tally())) {
            try {
                for (int i = 0; i < candidate.size(); i++) {
                    trial.play(candidate.get(i), i == candidate.size() - 1 ? Trial.Checks.ALL : Trial.Checks.NONE);
                }
                return false;
            } catch (Disagreement e) {
                if (!e.kind.equals(found.kind)) {
                    return false;
                }
                turns = trial.turns();
                found = e;
                log = commitsOf(trial.table());
                return true;
            }
        }
    }

    private static String commitsOf(Table table) {
        return LongStream.rangeClosed(0, table.version())
                .boxed()
                .flatMap(version -> table.actions(version).stream()
                        .filter(action -> !(action instanceof CommitInfo))
                        .map(action -> "\n    " + version + ": " + ActionJson.write(action)))
                .collect(Collectors.joining());
    }
}
