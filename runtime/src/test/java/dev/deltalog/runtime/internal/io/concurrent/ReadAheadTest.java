package dev.deltalog.runtime.internal.io.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReadAheadTest {
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger produced = new AtomicInteger();

    private List<Source<Integer>> sources(int count, int batchesEach, int failAt) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Source<>(1, () -> counter(index * batchesEach, batchesEach, failAt)))
                .toList();
    }

    private Batches<Integer> counter(int first, int count, int failAt) {
        open.incrementAndGet();
        return new Batches<>() {
            private int next = first;

            @Override
            public List<Integer> next() {
                if (next == failAt) {
                    throw new DeltaLogException("failed at " + failAt);
                }
                produced.incrementAndGet();
                return next == first + count ? null : List.of(next++);
            }

            @Override
            public void close() {
                open.decrementAndGet();
            }
        };
    }

    static List<Workers> workers() {
        return List.of(
                new Workers(1, null),
                new Workers(8, null),
                new Workers(4, Runnable::run),
                new Workers(4, neverRun -> {}),
                new Workers(4, task -> {
                    throw new RejectedExecutionException();
                }));
    }

    @ParameterizedTest
    @MethodSource("workers")
    void givesEverythingOnceWithAnyExecutor(Workers workers) {
        List<Integer> all = IntStream.range(0, 1000).boxed().toList();
        assertThat(Cursors.toList(workers.inOrder(sources(100, 10, -1)))).isEqualTo(all);
        assertThat(Cursors.toList(workers.interleaved(sources(100, 10, -1))))
                .isEqualTo(Cursors.toList(workers.interleaved(sources(100, 10, -1))))
                .containsExactlyInAnyOrderElementsOf(all);
        assertThat(open).hasValue(0);
    }

    @ParameterizedTest
    @MethodSource("workers")
    void aFailureArrivesInItsPlaceAndReleasesEverything(Workers workers) {
        List<Integer> seen = new ArrayList<>();
        assertThatThrownBy(() ->
                        Cursors.stream(workers.inOrder(sources(100, 10, 55))).forEach(seen::add))
                .hasMessage("failed at 55");
        assertThat(seen).hasSize(55);
        assertThat(open).hasValue(0);
    }

    @ParameterizedTest
    @MethodSource("workers")
    void readsOnlyABoundedWayAhead(Workers workers) {
        try (Stream<Integer> items = Cursors.stream(workers.inOrder(sources(1000, 1000, -1)))) {
            assertThat(items.findFirst()).contains(0);
        }
        assertThat(produced).hasValueLessThan(200);
        assertThat(open).hasValue(0);
    }

    @Test
    void aClosedStreamDoesNotPassForAFinishedOne() {
        Stream<Integer> items = Cursors.stream(new Workers(2, null).inOrder(sources(3, 3, -1)));
        Iterator<Integer> iterator = items.iterator();
        assertThat(iterator.next()).isZero();
        items.close();
        assertThatThrownBy(iterator::hasNext).isInstanceOf(IllegalStateException.class);
    }
}
