package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static dev.deltalog.runtime.TableFixture.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails each storage call of an operation in turn, and looks at what is left. */
class FaultInjectionTest {
    private static final List<String> OLD = List.of("a", "b", "c");

    @TempDir
    Path folder;

    enum Fault {
        /** One call fails without effect. */
        REFUSED,
        /** One call takes effect, and its answer is lost. */
        ANSWER_LOST,
        /** One call takes effect, and nothing gets through from then on, as when the process dies. */
        CUT_OFF
    }

    private static final class Saboteur implements InterceptedLogs.Interceptor {
        private final Fault fault;
        private int callsLeft;

        Saboteur(Fault fault, int callsBefore) {
            this.fault = fault;
            this.callsLeft = callsBefore;
        }

        @Override
        public Object around(String description, InterceptedLogs.Call call) throws IOException {
            int left = callsLeft--;
            if (left > 0 || (left < 0 && fault != Fault.CUT_OFF)) {
                return call.proceed();
            }
            if (left == 0 && fault != Fault.REFUSED && !description.startsWith("open")) {
                call.proceed();
            }
            throw new IOException("injected at " + description);
        }
    }

    static Stream<Arguments> faults() {
        return Stream.of(Fault.values())
                .flatMap(fault -> Stream.of(Arguments.of(fault, "classic"), Arguments.of(fault, "v2")));
    }

    /** Version 3, with an expired log, checkpoints at 1 and 2, and one due at 4. */
    private TableFixture original(String policy) throws IOException {
        TableFixture table = TableFixture.create(
                folder.resolve("original"), "delta.checkpointPolicy", policy, "delta.checkpointInterval", "4");
        table.append("a", 1);
        table.log.snapshot().checkpoint();
        table.append("b", 1);
        table.log.snapshot().checkpoint();
        table.append("c", 1);
        table.log.writeCompaction(0, 2);
        table.age(Duration.ofDays(40));
        return table;
    }

    /** Returns how many calls the operation makes. */
    private int atEachCall(
            Fault fault, String policy, Consumer<DeltaLog> operation, BiConsumer<TableFixture, Throwable> check)
            throws IOException {
        TableFixture original = original(policy);
        for (int call = 0; ; call++) {
            TableFixture table = original.copyTo(folder.resolve("fault at " + call));
            Saboteur saboteur = new Saboteur(fault, call);
            Throwable thrown = catchThrowable(() -> operation.accept(InterceptedLogs.open(table.root, saboteur)));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(DeltaLogException.class).hasMessageContaining("injected");
            }
            check.accept(table, thrown);
            assertThat(paths(table.log.snapshotAt(table.log.earliestVersion()))).isSubsetOf(OLD);
            if (saboteur.callsLeft >= 0) {
                assertThat(thrown).isNull();
                return call;
            }
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aCommitHappensWholeOrNotAtAllAndSaysWhich(Fault fault, String policy) throws IOException {
        Consumer<DeltaLog> commit = log -> log.snapshot()
                .newTransaction()
                .remove(file("a", 1).remove())
                .add(file("d", 1))
                .commit("WRITE");
        int calls = atEachCall(fault, policy, commit, (table, thrown) -> {
            Snapshot after = table.log.snapshot();
            assertThat(after.getVersion()).isIn(3L, 4L);
            assertThat(paths(after)).isEqualTo(after.getVersion() == 3 ? OLD : List.of("b", "c", "d"));
            if (thrown instanceof CommitOutcomeUnknownException unknown) {
                assertThat(fault).isEqualTo(Fault.CUT_OFF);
                assertThat(after.getVersion() == 3
                                || table.info(4).getTxnId().orElseThrow().equals(unknown.getTxnId()))
                        .isTrue();
            } else {
                assertThat(after.getVersion()).isEqualTo(thrown == null ? 4 : 3);
            }
        });
        assertThat(calls)
                .as("the calls of the commit, its checkpoint and its clean-up")
                .isGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aCheckpointCanBeTriedAgain(Fault fault, String policy) throws IOException {
        int calls = atEachCall(fault, policy, log -> log.snapshot().checkpoint(), (table, thrown) -> {
            assertThat(table.paths()).isEqualTo(OLD);
            assertThat(table.log.snapshot().checkpoint().getAddFileCount()).isEqualTo(3);
        });
        assertThat(calls).isGreaterThan(5);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aCleanUpCanBeFinishedLater(Fault fault, String policy) throws IOException {
        int calls = atEachCall(fault, policy, log -> log.planCleanup().apply(), (table, thrown) -> {
            assertThat(table.paths()).isEqualTo(OLD);
            table.log.planCleanup().apply();
            assertThat(table.log.earliestVersion()).isEqualTo(2);
            assertThat(table.paths()).isEqualTo(OLD);
        });
        assertThat(calls).isGreaterThan(10);
    }
}
