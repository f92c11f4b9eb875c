package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.TypeModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the changes since a lock was made that would stop stored data from reading as it did. */
final class LockGuard {
    /** @param getter the accessor at fault, if it still exists */
    record Breach(String type, @Nullable String getter, String explanation) {}

    private final TypeModel model;
    private final List<Breach> breaches = new ArrayList<>();

    private LockGuard(TypeModel model) {
        this.model = model;
    }

    static List<Breach> check(Lock lock, List<TypeModel> models) {
        List<Breach> breaches = new ArrayList<>();
        lock.types()
                .forEach((name, locked) -> models.stream()
                        .filter(model -> model.value().canonicalName().equals(name))
                        .findFirst()
                        .ifPresentOrElse(
                                model -> breaches.addAll(new LockGuard(model).compareWith(locked)),
                                () -> breaches.add(new Breach(
                                        name,
                                        null,
                                        "The locked type " + name
                                                + " is gone, but stored data still holds it. Keep its schema,"
                                                + " and deprecate it."))));
        return breaches;
    }

    private List<Breach> compareWith(Lock.Type locked) {
        Lock.Type now = Lock.typeOf(model);
        checkTraits(locked.traits(), now.traits());
        Map<String, Lock.Entry> unlocked = new LinkedHashMap<>();
        now.entries().forEach(entry -> unlocked.put(entry.name(), entry));
        for (Lock.Entry before : locked.entries()) {
            Lock.Entry entry = unlocked.remove(before.name());
            if (entry == null) {
                report(
                        before,
                        "was removed or renamed, but stored data still holds it. Keep it and deprecate it,"
                                + " or keep its name on the wire with @WireName.");
            } else {
                checkEntry(before, entry);
            }
        }
        for (Lock.Entry added : unlocked.values()) {
            if (added.role() == Lock.Role.REQUIRED && model instanceof RecordModel) {
                report(
                        added,
                        "is new and required, but stored data lacks it. Return an Optional, or give it a @Value.Default.");
            }
        }
        return breaches;
    }

    private void checkEntry(Lock.Entry before, Lock.Entry now) {
        if (!now.type().equals(before.type())) {
            report(
                    now,
                    "changed its type from " + before.type() + " to " + now.type() + ", but stored data"
                            + " has the old one. Keep it, and add a field under a new name.");
        } else if (now.role() == Lock.Role.REQUIRED && before.role() != Lock.Role.REQUIRED) {
            report(now, "became required, but stored data may lack it. Keep it optional.");
        }
    }

    // Being extensible, free-form or open accepts more data. Being one-of, a union, an enum or an array accepts less.
    private void checkTraits(List<String> before, List<String> now) {
        String name = model.value().simpleName();
        for (String trait : before) {
            if (!now.contains(trait) && !trait.equals("one-of")) {
                add(
                        null,
                        name + " is locked as " + trait + ", and would now refuse or drop stored data. Keep it " + trait
                                + ".");
            }
        }
        if (now.contains("one-of") && !before.contains("one-of")) {
            add(null, name + " became one-of, but stored data may set several of its fields. Leave oneOf off.");
        }
        for (String kind : List.of("union", "enum", "array")) {
            if (now.contains(kind) && !before.contains(kind)) {
                add(
                        null,
                        name + " is not locked as " + kind
                                + ", so stored data has another form. Add a type under a new name.");
            }
        }
    }

    private void report(Lock.Entry entry, String what) {
        String noun = switch (entry.role()) {
            case REQUIRED, OPTIONAL -> "field";
            case MEMBER, CONSTANT -> entry.role().word();
        };
        add(entry.getter(), "The wire " + noun + " " + model.value().simpleName() + "." + entry.name() + " " + what);
    }

    private void add(@Nullable String getter, String explanation) {
        breaches.add(new Breach(model.value().canonicalName(), getter, explanation));
    }
}
