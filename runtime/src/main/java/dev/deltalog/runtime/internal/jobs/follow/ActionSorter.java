package dev.deltalog.runtime.internal.jobs.follow;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.io.ExternalSort;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.SpilledActions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sorts any number of file actions in a share of the heap. What exceeds it goes to a temporary file in sorted runs. */
final class ActionSorter {
    static final Comparator<Item> BY_KEY = comparing(Item::key).thenComparingLong(Item::number);
    static final Comparator<Item> BY_NUMBER = comparingLong(Item::number).thenComparing(Item::key);

    record Item(long number, String key, FileAction action) {}

    private final Function<FileAction, String> keyOf;

    private final SpillFile spill;
    private final ExternalSort<Item> sort;

    ActionSorter(Function<FileAction, String> keyOf, Comparator<Item> order, SpillFile spill) {

        this.keyOf = keyOf;

        this.spill = spill;
        this.sort = new ExternalSort<>(
                order, spill.thresholdBytes(), item -> FileActionList.heapBytes(item.action()), this::writeBlock);
    }

    /** Sorts by path, however it is spelled, and then by number. */
    static ActionSorter byPath(TableContext table, SpillFile spill) {
        return new ActionSorter(action -> table.fileKeys().canonical(action.getPath()), BY_KEY, spill);
    }

    void add(long number, FileAction action) {
        sort.add(item(number, action));
    }

    /** The items in order, with neighbours that share a value in one list. Nothing may be added afterwards. */
    Stream<List<Item>> groups(Function<Item, Object> shared) {
        Peeking<Item> items = new Peeking<>(sort.sorted());
        return Cursors.generate(() -> {
            List<Item> group = new ArrayList<>();
            while (items.hasNext()
                    && (group.isEmpty() || shared.apply(items.peek()).equals(shared.apply(group.get(0))))) {
                group.add(items.next());
            }
            return group.isEmpty() ? null : group;
        });
    }

    private Supplier<List<Item>> writeBlock(List<Item> block) {
        ByteBuffer packed = ByteBuffer.allocate(block.size() * Long.BYTES);
        block.forEach(item -> packed.putLong(item.number()));
        Supplier<byte[]> storedNumbers = spill.write(packed.array());
        Supplier<List<FileAction>> actions =
                SpilledActions.write(block.stream().map(Item::action).toList(), FileAction.class, spill);
        return () -> {
            ByteBuffer numbers = ByteBuffer.wrap(storedNumbers.get());
            return actions.get().stream()
                    .map(action -> item(numbers.getLong(), action))
                    .toList();
        };
    }

    private Item item(long number, FileAction action) {
        return new Item(number, keyOf.apply(action), action);
    }
}
