package dev.deltalog.generator.internal.arbitraries;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArbitrariesProcessorTest {
    @ParameterizedTest
    @ValueSource(strings = {"shop", "misspelled"})
    void aPackageWithoutSchemasIsAnError(String name) {
        JavaFileObject leaves = JavaFileObjects.forSourceLines(
                "shop.Leaves",
                "package shop;",
                "@" + GenerateArbitraries.class.getName() + "(\"" + name + "\") class Leaves {}");

        assertThat(Compiler.javac().withProcessors(new ArbitrariesProcessor()).compile(leaves))
                .hadErrorContaining("The package " + name + " has no @WireType")
                .inFile(leaves)
                .onLine(2);
    }
}
