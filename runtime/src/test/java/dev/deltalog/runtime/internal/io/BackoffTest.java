package dev.deltalog.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InterruptedIOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
    @Test
    void theCeilingDoublesUpToTheLongestWait() {
        assertThat(IntStream.of(1, 2, 3, 7, 8, 65, Integer.MAX_VALUE).mapToObj(new Backoff(2, 250)::ceilingMillis))
                .containsExactly(2L, 4L, 8L, 128L, 250L, 250L, 250L);
    }

    @Test
    void aWaitLastsAtLeastHalfOfItsCeiling() {
        assertThat(IntStream.range(0, 1_000).mapToObj(i -> new Backoff(100, 2_000).drawMillis(3)))
                .allMatch(millis -> millis >= 200 && millis <= 400);
    }

    @Test
    void anInterruptEndsTheWaitAndStaysSet() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> new Backoff(2, 250).pause(1, 60_000)).isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
