package dev.deltalog.suites.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A public type that users cannot find from the manual must be documented or hidden. */
class PublicTypesTest {
    @Test
    void everyPublicTypeIsNamedInTheManualOrReachedFromOneThatIs() throws IOException {
        Set<String> words = ManualTest.pages().stream()
                .flatMap(page -> Pattern.compile("\\w+").matcher(page.text()).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        Set<JavaClass> types = new ClassFileImporter()
                        .withImportOption(
                                location -> !location.contains("test-classes") && !location.contains("/internal/"))
                        .importPackages(
                                "dev.deltalog.model",
                                "dev.deltalog.runtime",
                                "dev.deltalog.duckdb",
                                "dev.deltalog.generator")
                        .stream()
                        .filter(PublicTypesTest::isPublic)
                        .collect(Collectors.toSet());

        Set<JavaClass> hidden = new HashSet<>(types);
        Queue<JavaClass> found = new ArrayDeque<>();
        types.stream()
                .filter(type -> type.isTopLevelClass() && words.contains(type.getSimpleName()))
                .forEach(found::add);
        while (!found.isEmpty()) {
            JavaClass type = found.remove();
            if (hidden.remove(type)) {
                signatureOf(type).forEach(found::add);
                types.stream().filter(other -> belongsTo(other, type)).forEach(found::add);
            }
        }

        assertThat(types).hasSizeGreaterThan(100);
        assertThat(hidden.stream().map(JavaClass::getName).sorted())
                .as("public types that the manual does not lead to")
                .isEmpty();
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(PublicTypesTest::isPublic).orElse(true);
    }

    /** The supertypes, the cases of a sealed type, and the types in public members. */
    private static Stream<JavaClass> signatureOf(JavaClass type) {
        Stream<JavaClass> inMembers = type.getAllMembers().stream()
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaMember::getAllInvolvedRawTypes)
                .flatMap(Set::stream);
        Stream<JavaClass> cases = type.reflect().isSealed() ? type.getSubclasses().stream() : Stream.empty();
        return Stream.of(type.getAllClassesSelfIsAssignableTo().stream(), cases, inMembers)
                .flatMap(types -> types);
    }

    /** A nested type, or the JSON binding that the generator gives every value under one rule of naming. */
    private static boolean belongsTo(JavaClass part, JavaClass type) {
        return part.getEnclosingClass().equals(Optional.of(type))
                || part.getName().equals(type.getName() + "Json");
    }
}
