package dev.deltalog.runtime.internal.drift;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;

/** The Java names and wire names that one schema has used, so that a new accessor clashes with none. */
final class MemberNames {
    /** Taken in every value class, or in its builder or codec. */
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

    /** False if the generator would refuse this wire name. */
    boolean claimWireName(String name) {
        return !name.isEmpty() && wireNames.add(name);
    }

    /** What follows "get" in a getter for this wire name. */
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
