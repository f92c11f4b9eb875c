package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import org.junit.platform.commons.support.ReflectionSupport;

class SerializationCoverageTest {
    @Example
    void everyPublicValueIsAmongTheSamples() {
        List<Class<?>> covered = SerializationContract.oneOfEachKind().sample().stream()
                .<Class<?>>map(sampleKind -> sampleKind.value().getClass())
                .toList();

        List<Class<?>> values = Stream.of("dev.deltalog.model", "dev.deltalog.runtime")
                .flatMap(root -> ReflectionSupport.streamAllClassesInPackage(
                        root, SerializationCoverageTest::isPublicValue, name -> !name.contains(".internal.")))
                .filter(type -> !type.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath()
                        .contains("test-classes"))
                .toList();

        assertThat(values).hasSizeGreaterThan(50);
        assertThat(values.stream().filter(type -> !covered.contains(type)))
                .as("values that no test carries: see 'Add a public value' in docs/contributing.md")
                .isEmpty();
    }

    /** A value is what can be serialized or compared. Frameworks carry enums and exceptions in their own way. */
    private static boolean isPublicValue(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !Modifier.isAbstract(type.getModifiers())
                && !type.isEnum()
                && !Throwable.class.isAssignableFrom(type)
                && (Serializable.class.isAssignableFrom(type)
                        || Arrays.stream(type.getDeclaredMethods())
                                .anyMatch(method -> method.getName().equals("equals")));
    }
}
