package dev.deltalog.runtime.internal.txn;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import dev.deltalog.model.Action;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.internal.json.JsonOutput;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.SingleActionJson;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields of an action, at any depth, that the model does not know. */
final class UnknownNames {
    private UnknownNames() {}

    /** Dotted paths such as {@code add.deletionvector}. An unknown action gives its name alone. */
    static List<String> in(Action action) {
        List<String> found = new ArrayList<>();
        try (JsonGenerator generator = new WithoutStrings()) {
            JsonOutput output = new JsonOutput(generator, unknown -> {
                String parent = generator.getOutputContext().getParent().pathAsPointer() + "/";
                unknown.names().forEach(name -> found.add(parent.substring(1).replace('/', '.') + name));
            });
            SingleActionJson.CODEC.write(output, action.wrap());
        } catch (IOException e) {
            throw new AssertionError("nothing is written", e);
        }
        return found;
    }

    /** Those that none of the logged actions has in the same place. A remove inherits them from an add. */
    static List<String> beyond(Action action, List<? extends Action> logged) {
        List<String> inherited = logged.stream()
                .flatMap(old -> in(old).stream())
                .map(UnknownNames::withinAction)
                .toList();
        return in(action).stream()
                .filter(name -> !inherited.contains(withinAction(name)))
                .toList();
    }

    /** The keys in the JSON of a schema that reading it passes over, such as a misspelt {@code nullable}. */
    static Stream<String> inSchema(Metadata metadata) {
        return lost(
                JsonValue.parse(metadata.getSchemaString().orElseThrow()),
                JsonValue.parse(metadata.schema().toJson()),
                "metaData.schemaString");
    }

    private static Stream<String> lost(JsonValue given, JsonValue read, String path) {
        List<JsonValue> items = given.asArray().orElse(List.of());
        Stream<String> inItems = read.asArray().stream()
                .flatMap(kept -> IntStream.range(0, kept.size())
                        .boxed()
                        .flatMap(i -> lost(items.get(i), kept.get(i), path + "." + i)));
        Stream<String> inMembers = read.asObject().stream()
                .flatMap(kept -> given.asObject().orElse(kept).asMap().entrySet().stream()
                        .flatMap(member -> kept.get(member.getKey())
                                .map(value -> lost(member.getValue(), value, path + "." + member.getKey()))
                                .orElseGet(() -> Stream.of(path + "." + member.getKey()))));
        return Stream.concat(inItems, inMembers);
    }

    private static String withinAction(String name) {
        return name.substring(name.indexOf('.') + 1);
    }

    /** Escaping the statistics would be most of the work. */
    private static final class WithoutStrings extends JsonGeneratorDelegate {
        WithoutStrings() throws IOException {
            super(JsonStrings.FACTORY.createGenerator(Writer.nullWriter()));
        }

        @Override
        public void writeString(@Nullable String text) throws IOException {
            writeNull();
        }
    }
}
