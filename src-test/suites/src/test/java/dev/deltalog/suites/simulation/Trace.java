package dev.deltalog.suites.simulation;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What happened under one seed: each event, the counts of some, and the first violation. */
final class Trace {

    private record Event(long time, Object who, String what, Object subject) {
        @Override
        public String toString() {
            Duration since = Duration.ofMillis(time - Scheduler.START.toEpochMilli());
            return "day %2d %02d:%02d:%02d.%03d  %-22s %s %s"
                    .formatted(
                            since.toDays(),
                            since.toHoursPart(),
                            since.toMinutesPart(),
                            since.toSecondsPart(),
                            since.toMillisPart(),
                            who,
                            what,
                            subject);
        }
    }

    private final Clock clock;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();
    private String violation;

    Trace(Clock clock) {
        this.clock = clock;
    }

    void note(Object who, String what, Object subject) {
        if (violation == null) {
            events.add(new Event(clock.millis(), who, what, subject));
        }
    }

    void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    void fault(Object who, String kind, Object subject) {
        count(kind);
        note(who, "FAULT, " + kind + ":", subject);
    }

    /** It does not throw, because the library could catch that. Each actor ends at its next store call. */
    void violate(Object who, String rule, Object detail) {
        note(who, "VIOLATION, " + rule + ":", detail);
        if (violation == null) {
            violation = rule;
        }
    }

    /** The rule that was broken first. */
    Optional<String> violation() {
        return Optional.ofNullable(violation);
    }

    Map<String, Integer> counts() {
        return counts;
    }

    /** Versions lose their leading zeros. */
    @Override
    public String toString() {
        return events.stream()
                .map(Event::toString)
                .collect(Collectors.joining("\n"))
                .replaceAll("\\b0{10,}(?=\\d)", "");
    }
}
