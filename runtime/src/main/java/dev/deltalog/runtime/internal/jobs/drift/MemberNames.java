package dev.deltalog.runtime.internal.jobs.drift;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;

/** The Java names and wire names that one schema has used, so that a new accessor clashes with none. */
final class MemberNames {
    /** The names that every generated value class, builder or codec already uses. */
    private static final List<String> ALWAYS_TAKEN =
            List.of("build", "builder", "initBits", "getUnknownFields", "wrap");

    private final Set<String> methods = new HashSet<>(ALWAYS_TAKEN);
    private final Set<String> wireNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    MemberNames(Class<?> schema, Collection<String> declared) {
        for (Class<?> type : List.of(schema, Object.class)) {
            for (Method method : type.getMethods()) {
                methods.add(method.getName());
            }
        }
        wireNames.addAll(declared);
    }

    /** Reserves the name of a field in the log. Returns false if the generator would refuse that name. */
    boolean claimWireName(String name) {
        return !name.isEmpty() && wireNames.add(name);
    }

    /** Chooses and reserves the part of the field's getter name that follows "get". */
    String claimProperty(String wireName) {
        String plain = JavaText.capitalized(wireName);
        String property = plain;
        for (int attempt = 1; isTaken(property); attempt++) {
            property = plain + "Field" + (attempt == 1 ? "" : attempt);
        }
        methods.add("get" + property);
        return property;
    }

    private boolean isTaken(String property) {
        String attribute = JavaText.uncapitalized(property);
        return SourceVersion.isKeyword(attribute)
                || methods.contains(attribute)
                || methods.contains("get" + property)
                || methods.contains("is" + property);
    }
}
