package dev.deltalog.runtime.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.json.AddFileJson;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FileActionListTest {
    private static final MemoryBudget SMALL = new MemoryBudget(24 << 20, share -> {});

    /** Four chunks. Among them are what JSON could lose: a lone surrogate, a null value, an unknown field and an absent one. */
    private static List<AddFile> files() {
        return IntStream.range(0, 400)
                .mapToObj(i -> (AddFile) ActionJson.read(
                                """
                        {"add":{"path":"f%d\\ud800","partitionValues":{"p":null},"size":%d,"dataChange":%b,"later":[1],"stats":"%s"}}""".formatted(i, i, i != 300, "x".repeat(10_000) + (i % 2 == 0 ? "é" : "\\ud800")))
                        .unwrap())
                .toList();
    }

    @Test
    void spilledActionsComeBackAsTheyWere() {
        List<AddFile> files = files();
        SpillFile spill = SpillFile.forActions(SMALL);
        FileActionList<AddFile> list = new FileActionList<>(AddFile.class, spill);
        files.forEach(list::add);

        assertThat(list.stream()
                        .map(ActionJson::write)
                        .toList()
                        .equals(files.stream().map(ActionJson::write).toList()))
                .isTrue();
        assertThat(list.stream().map(AddFileJson::missingField)).containsOnly(Optional.of("modificationTime"));
        assertThat(list.withoutDataChange().map(AddFile::getSize)).containsExactly(300L);
        spill.close();
        assertThatThrownBy(() -> list.forEach(file -> {}))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("a result is read after it was closed");
    }

    @Test
    void aCopyChangesApart() {
        try (SpillFile spill = SpillFile.forActions(SMALL)) {
            FileActionList<AddFile> list = new FileActionList<>(AddFile.class, spill);
            files().forEach(list::add);
            FileActionList<AddFile> copy =
                    new FileActionList<>(AddFile.class, SpillFile.forActions(new MemoryBudget(0, share -> {})));
            copy.addAll(list);
            copy.addAll(list);

            copy.replaceAll(file -> file.withDataChange(file.getSize() != 150));

            assertThat(copy.size()).isEqualTo(800);
            assertThat(copy.stream().map(AddFile::getSize))
                    .isEqualTo(
                            LongStream.range(0, 800).map(i -> i % 400).boxed().toList());
            assertThat(copy.withoutDataChange().map(AddFile::getSize)).containsExactly(150L, 150L);
            assertThat(list.withoutDataChange().map(AddFile::getSize)).containsExactly(300L);
        }
    }
}
