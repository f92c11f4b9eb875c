package dev.deltalog.runtime.internal.jobs.drift;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses from the fields of an unknown action how it is replayed. The guess always keeps it as state. */
final class ReplayGuess {
    private static final Pattern KEY = Pattern.compile("id|key|name|.*(Id|Key|Name|_id|_key|_name)");
    private static final Pattern REMOVAL = Pattern.compile("(?i)(is_?)?(removed|deleted|dropped)");

    private ReplayGuess() {}

    /** What follows {@code @Replayed}, given the action's fields in order. */
    static String arguments(Map<String, InferredType.Kind> fields) {
        List<String> arguments = new ArrayList<>();
        named(fields, InferredType.Kind.STRING)
                .filter(KEY.asMatchPredicate())
                .findFirst()
                .or(() -> named(fields, InferredType.Kind.LONG)
                        .filter(KEY.asMatchPredicate())
                        .findFirst())
                .or(() -> named(fields, InferredType.Kind.STRING).findFirst())
                .ifPresent(key -> arguments.add("key = " + JavaText.literal(key)));
        named(fields, InferredType.Kind.BOOLEAN)
                .filter(REMOVAL.asMatchPredicate())
                .findFirst()
                .ifPresent(flag -> arguments.add("removal = " + JavaText.literal(flag)));
        return arguments.isEmpty() ? "" : "(" + String.join(", ", arguments) + ")";
    }

    private static Stream<String> named(Map<String, InferredType.Kind> fields, InferredType.Kind kind) {
        return fields.keySet().stream().filter(name -> fields.get(name) == kind);
    }
}
