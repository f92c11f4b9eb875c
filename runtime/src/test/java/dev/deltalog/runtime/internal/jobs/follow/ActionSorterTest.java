package dev.deltalog.runtime.internal.jobs.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.jobs.follow.ActionSorter.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionSorterTest {
    /** The budgets give more runs than one merge takes, a few runs, and none. */
    @ParameterizedTest
    @ValueSource(longs = {16_000, 1_600_000, Long.MAX_VALUE})
    void anyBudgetGivesTheSameGroups(long heapBytes) {
        Random random = new Random(1);
        Map<String, List<Item>> expected = new TreeMap<>();
        try (SpillFile spill = SpillFile.forActions(new MemoryBudget(heapBytes, share -> {}))) {
            ActionSorter sorter = new ActionSorter(FileAction::getPath, ActionSorter.BY_KEY, spill);
            for (int number = 0; number < 1500; number++) {
                AddFile file = AddFile.builder()
                        .path("part-" + random.nextInt(700))
                        .partitionValues(StringMap.of())
                        .size(number)
                        .modificationTime(1)
                        .dataChange(random.nextBoolean())
                        .stats("{\"numRecords\":" + number + "}")
                        .build();
                FileAction action = random.nextBoolean() ? file : file.remove();
                sorter.add(number, action);
                expected.computeIfAbsent(file.getPath(), path -> new ArrayList<>())
                        .add(new Item(number, file.getPath(), action));
            }
            assertThat(sorter.groups(Item::key)).containsExactlyElementsOf(expected.values());
            assertThat(sorter.groups(Item::key)).as("a second pass").containsExactlyElementsOf(expected.values());
        }
    }
}
