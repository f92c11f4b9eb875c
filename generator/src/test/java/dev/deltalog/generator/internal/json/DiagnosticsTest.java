package dev.deltalog.generator.internal.json;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault in a schema is an error on the element at fault, and says what to write instead. */
class DiagnosticsTest {
    private static final String USUAL = "@Value.Immutable @WireType public interface OrderSchema";
    private static final int DECLARATION_LINE = 3;
    private static final int MEMBER_LINE = 5;

    // Stands in for what Immutables generates, which is all that a schema can name.
    private static final JavaFileObject VALUE_CLASS =
            JavaFileObjects.forSourceString("shop.Order", "package shop; public class Order {}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            short getPrice();                          | cannot have the type short. Use String, boolean
            int[] getCounts();                         | cannot have the type int[]
            Optional<java.time.LocalDate> getDay();    | For any other type, name a @WireCodec
            Map<Long, String> getTags();               | Use Map<String, ...>
            Map<String, @Nullable String> getTags();   | use StringMap
            Collection<String> getNames();             | Use a List or a Set
            Optional<byte[]> getBytes();               | use Bytes
            byte @Nullable [] getBytes();              | use Bytes
            @Nullable byte[] getBytes();               | use Bytes
            List<byte[]> getBytes();                   | use Bytes
            java.time.Month getMonth();                | Use OpenEnum<Month>
            @ClosedEnum enum Size { S, @WireName("S") M } Size getSize(); | clashes with that of S
            @WireCodec(String.class) UUID getKey();    | public static W encode(UUID)
            @WireCodec(String.class) long getKey();    | stores a class without type parameters
            OptionalLong getSize();                    | Use Optional<Long>
            OptionalInt getSize();                     | Use Optional<Integer>
            OptionalDouble getSize();                  | Use Optional<Double>
            List getRows();                            | Give it a type argument
            List<@Nullable String> getRows();          | that is not nullable
            List<?> getRows();                         | cannot have the type ?
            Optional<Optional<String>> getNote();      | cannot have the type java.util.Optional<java.lang.String>
            Optional<OrderSchema> getParent();         | Use its value class, Order
            Order getParent();                         | must contain itself
            Optional<Missing> getOther();              | The type Missing does not exist and was not generated
            @WireName("id") long getKey();             | clashes with that of getId(). Give one of them another
            @WireName("ID") long getKey();             | clashes with that of getId()
            @WireName("") long getKey();               | A wire name cannot be empty
            long size();                               | Name this accessor getSize()
            long getaway();                            | Name this accessor getGetaway()
            Optional<Boolean> isOpen();                | Name this one getOpen()
            String getDefault();                       | Rename the accessor, and add @WireName("default")
            long getSize(int unit);                    | Make this a default method
            void getNothing();                         | An accessor returns a value
            <T> long getSize();                        | type parameters
            long getSize() throws Exception;           | throws clause
            @Nullable Optional<String> getNote();      | Say in one way that a field may be absent
            @WireIgnore long getCache();               | Return an Optional, or give a default
            @NotInSuccessor long getSize();            | A successor lacks this field
            @JsonText long getSize();                  | Put @JsonText on a String
            @Clearable String getNote();               | @Clearable on a boolean only
            """)
    void aFaultyAccessor(String member, String advice) {
        assertError(source("OrderSchema", USUAL, member), MEMBER_LINE, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OrderSchema | @Value.Immutable @WireType interface OrderSchema             | as a public top-level interface
            OrderSchema | @Value.Immutable @WireType public interface OrderSchema<T>   | without type parameters
            Orders      | @Value.Immutable @WireType public interface Orders           | Rename Orders to OrdersSchema
            OrderSchema | @WireType public interface OrderSchema                       | with @Value.Immutable
            ItemSchema  | @Value.Immutable @WireType public interface ItemSchema       | Immutables did not generate Item
            OrderSchema | @Value.Immutable @WireType(freeForm = true) public interface OrderSchema | Let it extend Extensible
            OrderSchema | @Value.Immutable @WireType(array = true) public interface OrderSchema | Declare one required List or Set
            OrderSchema | @CopiesFrom(String.class) @Value.Immutable @WireType public interface OrderSchema | annotated with @WireType here
            """)
    void aFaultyDeclaration(String name, String declaration, String advice) {
        assertError(source(name, declaration, ""), DECLARATION_LINE, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            oneOf    | long getSize();                     | Each field of a one-of type may be absent
            freeForm | long getSize();                     | A free-form type takes any JSON
            freeForm | List<String> getNames();            | A free-form type takes any JSON
            """)
    void anAccessorThatDoesNotFitItsType(String option, String member, String advice) {
        String declaration = USUAL.replace("@WireType", "@WireType(" + option + " = true)");
        assertError(source("OrderSchema", declaration, member), MEMBER_LINE, advice);
    }

    @Test
    void tooManyFields() {
        String members =
                IntStream.range(0, 64).mapToObj(i -> "long getF" + i + "();").collect(Collectors.joining());
        assertError(source("OrderSchema", USUAL, members), MEMBER_LINE, "Move some into a nested type");
    }

    private static JavaFileObject source(String name, String declaration, String member) {
        return JavaFileObjects.forSourceLines(
                "shop." + name,
                "package shop; import java.util.*; import org.immutables.value.Value; import org.jspecify.annotations.*;",
                "import dev.deltalog.generator.*; import dev.deltalog.generator.internal.hints.*;",
                declaration + " {",
                "    Optional<Long> getId();",
                member,
                "}");
    }

    private static void assertError(JavaFileObject source, int line, String advice) {
        Compilation compilation =
                Compiler.javac().withProcessors(new JsonProcessor()).compile(source, VALUE_CLASS);
        assertThat(compilation).hadErrorContaining(advice).inFile(source).onLine(line);
    }
}
