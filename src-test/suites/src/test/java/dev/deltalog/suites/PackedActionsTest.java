package dev.deltalog.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.json.AddCDCFileJson;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.runtime.internal.protocol.PackedActions;
import dev.deltalog.suites.arbitraries.LeafArbitraries;
import dev.deltalog.suites.arbitraries.ModelArbitraries;
import dev.deltalog.suites.arbitraries.Sample;
import dev.deltalog.suites.support.LogBuilder;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The values come from the generated arbitraries, so a new field is covered as soon as it is declared. */
class PackedActionsTest {
    @Property(seed = "20250301", tries = 100, edgeCases = EdgeCasesMode.NONE)
    void everyFieldSurvives(@ForAll("actions") List<FileAction> actions) {
        assertSurvive(actions);
    }

    @Provide
    Arbitrary<List<FileAction>> actions() {
        Map<JsonCodec<?>, Arbitrary<?>> types =
                new LinkedHashMap<>(new ModelArbitraries(new LeafArbitraries()).byCodec());
        types.keySet().retainAll(List.of(AddFileJson.CODEC, RemoveFileJson.CODEC, AddCDCFileJson.CODEC));
        return Sample.of(types)
                .map(sample -> (FileAction) sample.value())
                .list()
                .ofMaxSize(8);
    }

    @Example
    void textsOfAnyLengthAndAlphabetSurvive() {
        for (String character : List.of("a", "ÿ", "東", "\uD83D", "\0")) {
            for (int length : new int[] {1, 126, 127, 128, 129, 70_000}) {
                String text = character.repeat(length);
                AddFile add = LogBuilder.add(text).withStats(text).withTags(StringMap.of(text, null, "", ""));
                assertSurvive(List.of(add, add.remove(1)));
                assertThat(PackedActions.pathOfAdd(new PackedActions().add(add).take()))
                        .isEqualTo(text);
            }
        }
    }

    @Example
    void fieldsThatAWriterLeftOutStayOut() {
        AddFile add = (AddFile)
                ActionJson.read("{\"add\":{\"path\":\"a\",\"size\":1}}").unwrap();
        RemoveFile remove =
                (RemoveFile) ActionJson.read("{\"remove\":{\"path\":\"a\"}}").unwrap();
        assertSurvive(List.of(add, add.withDataChange(true), remove, remove.withDataChange(false)));
    }

    private static void assertSurvive(List<FileAction> actions) {
        PackedActions packed = new PackedActions();
        actions.forEach(packed::add);
        assertThat(PackedActions.readAll(ByteBuffer.wrap(packed.take()), FileAction.class))
                .isEqualTo(actions);
    }
}
