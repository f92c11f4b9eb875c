package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the changes since a lock was made that would stop stored data from reading as it did. */
final class LockGuard {
    /** @param getter the accessor at fault, if it still exists */
    record Breach(String type, @Nullable String getter, String explanation) {}

    private final RecordModel model;
    private final List<Breach> breaches = new ArrayList<>();

    private LockGuard(RecordModel model) {
        this.model = model;
    }

    static List<Breach> check(Lock lock, List<RecordModel> models) {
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
        checkTraits(locked.traits());
        Map<String, FieldModel> unlocked = new LinkedHashMap<>();
        model.fields().forEach(field -> unlocked.put(Lock.Field.of(field).name(), field));
        for (Lock.Field before : locked.fields()) {
            FieldModel field = unlocked.remove(before.name());
            if (field == null) {
                report(
                        null,
                        before,
                        "was removed or renamed, but stored data still holds it. Keep it and deprecate it,"
                                + " or keep its name on the wire with @WireName.");
            } else {
                checkField(before, field);
            }
        }
        for (FieldModel added : unlocked.values()) {
            if (Lock.Field.of(added).required()) {
                report(
                        added,
                        Lock.Field.of(added),
                        "is new and required, but stored data lacks it. Return an Optional,"
                                + " or give it a @Value.Default.");
            }
        }
        return breaches;
    }

    private void checkField(Lock.Field before, FieldModel field) {
        Lock.Field now = Lock.Field.of(field);
        if (!now.type().equals(before.type())) {
            report(
                    field,
                    before,
                    "changed its type from " + before.type() + " to " + now.type() + ", but stored data"
                            + " has the old one. Keep it, and add a field under a new name.");
        } else if (now.required() && !before.required()) {
            report(field, before, "became required, but stored data may lack it. Keep it optional.");
        }
    }

    // Being extensible or free-form accepts more data, and being one-of accepts less.
    private void checkTraits(List<String> before) {
        List<String> now = Lock.traitsOf(model);
        String name = model.value().simpleName();
        for (String trait : before) {
            if (!now.contains(trait) && !trait.equals("one-of")) {
                add(
                        null,
                        name + " is locked as " + trait + ", and would now refuse or drop stored data. Keep it " + trait
                                + ".");
            }
        }
        if (model.oneOf() && !before.contains("one-of")) {
            add(null, name + " became one-of, but stored data may set several of its fields. Leave oneOf off.");
        }
    }

    private void report(@Nullable FieldModel place, Lock.Field field, String what) {
        add(place, "The wire field " + model.value().simpleName() + "." + field.name() + " " + what);
    }

    private void add(@Nullable FieldModel place, String explanation) {
        breaches.add(new Breach(model.value().canonicalName(), place == null ? null : place.getter(), explanation));
    }
}
