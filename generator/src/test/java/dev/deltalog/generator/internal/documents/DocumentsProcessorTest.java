package dev.deltalog.generator.internal.documents;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentsProcessorTest {
    private static final String LOCKED = "long getId(); Optional<String> getNote();";
    private static final String LOCK = """
            # A comment.
            shop.Order
              required  long    id
              optional  string  note

            elsewhere.Other
              required  long    id
            """;

    private Path lock;

    @BeforeEach
    void writeLock(@TempDir Path folder) throws IOException {
        lock = Files.writeString(folder.resolve("wire.lock"), LOCK);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "long getId();|interface|Order.note was removed or renamed",
                "long getId(); Optional<String> getRemark();|interface|keep its name on the wire with @WireName",
                "long getId(); Optional<Long> getNote();|getNote|Order.note changed its type from string to long",
                "int getId(); Optional<String> getNote();|getId|Order.id changed its type from long to int",
                "long getId(); Optional<List<String>> getNote();|getNote|from string to list<string>",
                "long getId(); String getNote();|getNote|Order.note became required",
                LOCKED + " long getTotal();|getTotal|Order.total is new and required"
            })
    void aBreakingChangeIsAnErrorWhereItWasMade(String members, String place, String explanation) {
        JavaFileObject schema = schema("", members);

        Compilation compilation = compile(schema);

        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation).hadErrorContaining(explanation).inFile(schema).onLineContaining(place);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                LOCKED + " Optional<Long> getTotal();",
                LOCKED + " @Value.Default default long getTotal() { return 0; }",
                "Optional<String> getNote(); Optional<Long> getId();",
                "long getId(); @WireName(\"note\") Optional<String> getRemark();"
            })
    void aChangeThatStoredDataSurvivesPasses(String members) {
        assertThat(compile(schema("", members))).succeeded();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shop.Gone|The locked type shop.Gone is gone",
                "shop.Order extensible|Order is locked as extensible",
                "shop.Order|Order became one-of",
                "'  required long id'|is damaged: line 1",
                "<<<<<<< HEAD|is damaged: line 1"
            })
    void theLockSpeaksForWholeTypes(String line, String explanation) throws IOException {
        Files.writeString(lock, line + "\n");

        assertThat(compile(schema("(oneOf = true)", "Optional<String> getNote();")))
                .hadErrorContaining(explanation);
    }

    @Test
    void aTypeNeitherBecomesAnArrayNorStopsBeingOne() throws IOException {
        JavaFileObject array = schema("(array = true)", "List<Long> getIds();");
        JavaFileObject object = schema("", "List<Long> getIds();");

        Files.writeString(lock, "shop.Order\n  required list<long> ids\n");
        assertThat(compile(array)).hadErrorContaining("Order is not locked as array");
        Files.writeString(lock, "shop.Order array\n  required list<long> ids\n");
        assertThat(compile(object)).hadErrorContaining("Order is locked as array");
        assertThat(compile(array)).succeeded();
    }

    @Test
    void aMissingLockIsAnErrorAndNotAnOpenDoor() throws IOException {
        Files.delete(lock);

        assertThat(compile(schema("", LOCKED))).hadErrorContaining("Restore it, or start with an empty file.");
    }

    @Test
    void theRootMustBeAWireType() {
        JavaFileObject plain =
                JavaFileObjects.forSourceString("shop.OrderSchema", "package shop; interface OrderSchema {}");

        assertThat(compile(plain)).hadErrorContaining("Name an interface that is annotated with @WireType");
    }

    @Test
    void aGeneratedLockHoldsItsOwnSchema() throws IOException {
        JavaFileObject schema = schema("", LOCKED + " @WireName(\" odd\\n name \") Optional<Long> getOdd();");
        String generated = generated(compile(schema), "wire.lock");
        Files.writeString(lock, generated);

        assertThat(generated).containsIgnoringWhitespaces("shop.Order required long id optional string note");
        assertThat(generated(compile(schema), "wire.lock")).isEqualTo(generated);
        assertThat(compile(schema("", LOCKED))).hadErrorContaining("was removed or renamed");
    }

    @Test
    void theReferenceCarriesTheJavadoc() throws IOException {
        String members = LOCKED + """
                /**
                 * In {@code cents}, net | gross. See {@link #getId()} and {@linkplain #getNote() the note}.
                 *
                 * @return left out
                 */ Optional<List<Long>> getTotals();""";

        assertThat(generated(compile(schema("", members)), "fields.md"))
                .contains("| `id` | long | an error | `getId()` |")
                .contains("| `totals` | list of long | empty | `getTotals()` |"
                        + " In `cents`, net \\| gross. See `getId()` and the note. |");
    }

    /** Each member gets a line of its own, so that an error's place can be told. */
    private static JavaFileObject schema(String options, String members) {
        return JavaFileObjects.forSourceString(
                "shop.OrderSchema", """
                package shop;
                import dev.deltalog.generator.*;
                import java.util.*;
                import org.immutables.value.Value;
                @Value.Immutable @WireType%s public interface OrderSchema {
                %s
                }""".formatted(options, members.replace("(); ", "();\n")));
    }

    private Compilation compile(JavaFileObject schema) {
        JavaFileObject packageInfo = JavaFileObjects.forSourceString(
                "shop.package-info", "@dev.deltalog.generator.WireDocuments(root = OrderSchema.class) package shop;");
        return Compiler.javac()
                .withProcessors(new DocumentsRequestProcessor(), new DocumentsProcessor())
                .withOptions("-Adeltalog.lock=" + lock)
                .compile(packageInfo, schema);
    }

    private static String generated(Compilation compilation, String name) throws IOException {
        JavaFileObject file = compilation
                .generatedFile(StandardLocation.SOURCE_OUTPUT, "shop", name)
                .orElseThrow();
        return new String(file.openInputStream().readAllBytes(), UTF_8);
    }
}
