package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.InterceptedLogs.Call;
import dev.deltalog.runtime.RetriesExhaustedException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lost races, and puts whose answer misleads. */
class RetryTest {
    @TempDir
    Path root;

    private TableFixture table;

    private interface Put {
        Object run(int number, Call real) throws IOException;
    }

    @BeforeEach
    void create() {
        table = TableFixture.create(root, "delta.enableRowTracking", "true");
    }

    private Transaction appendThrough(Put put) {
        AtomicInteger puts = new AtomicInteger();
        return InterceptedLogs.open(
                        root,
                        (call, real) -> call.matches("putIfAbsent .*json")
                                ? put.run(puts.incrementAndGet(), real)
                                : real.proceed())
                .snapshot()
                .newTransaction()
                .add(file("ours", 1));
    }

    private Transaction losing(int races) {
        return appendThrough((number, real) -> {
            if (number <= races) {
                table.append("rival" + number, 1);
            }
            return real.proceed();
        });
    }

    @Test
    void aLostRaceIsRunAgain() {
        CommitResult result = losing(3).commit("WRITE");
        assertThat(result.getVersion()).isEqualTo(4);
        assertThat(result.getAttempts()).isEqualTo(4);
        assertThat(table.live("ours").getBaseRowId()).contains(30L);
        assertThat(table.checksum(4).orElseThrow().getNumFiles()).isEqualTo(4);
    }

    @Test
    void attemptsAreBounded() {
        assertThatThrownBy(() -> losing(3).maxAttempts(2).commit("WRITE"))
                .isInstanceOf(RetriesExhaustedException.class);
        assertThat(table.paths()).containsExactly("rival1", "rival2");
    }

    @Test
    void aRequestThatCollidesWithItselfCommitsOnce() {
        Transaction sentTwice = appendThrough((number, real) -> {
            real.proceed();
            return real.proceed();
        });
        assertThat(sentTwice.commit("WRITE").getVersion()).isOne();
        assertThat(table.commitFile(2)).doesNotExist();
    }

    @Test
    void aFailedPutThatLandsLateCommitsOnce() {
        Call[] first = new Call[1];
        Transaction late = appendThrough((number, real) -> {
            if (number == 1) {
                first[0] = real;
                throw new IOException("timed out");
            }
            first[0].proceed();
            return real.proceed();
        });
        assertThat(late.commit("WRITE").getVersion()).isOne();
        assertThat(table.commitFile(2)).doesNotExist();
    }

    @Test
    void aFailedPutThatARivalOvertookIsALostRace() {
        Transaction overtaken = appendThrough((number, real) -> {
            if (number == 1) {
                table.append("rival", 1);
                throw new IllegalStateException("a client's own failure");
            }
            return real.proceed();
        });
        assertThat(overtaken.commit("WRITE").getVersion()).isEqualTo(2);
    }

    @Test
    void aDiskThatKeepsFailingCommittedNothing() {
        Transaction doomed = appendThrough((number, real) -> {
            throw new IOException("No space left on device");
        });
        assertThatThrownBy(() -> doomed.commit("WRITE"))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("Nothing was committed", "No space");
    }

    @Test
    void whenReadingBackFailsTooTheOutcomeIsUnknown() {
        Transaction blind = InterceptedLogs.open(root, (call, real) -> {
                    Object result = real.proceed();
                    if (call.endsWith(" 1.json") && Files.exists(table.commitFile(1))) {
                        throw new IOException("connection reset");
                    }
                    return result;
                })
                .snapshot()
                .newTransaction();
        assertThatThrownBy(() -> blind.add(file("ours", 1)).commit("WRITE"))
                .isInstanceOf(CommitOutcomeUnknownException.class)
                .hasMessageContainingAll(
                        "unknown", "version 1", table.info(1).getTxnId().orElseThrow());
    }

    @Test
    void aTornWinnerIsNeverSteppedOver() throws IOException {
        Transaction ours = table.begin().add(file("ours", 1));
        Files.writeString(table.commitFile(1), "{\"add\":{\"path\":");
        assertThatThrownBy(() -> ours.commit("WRITE")).isInstanceOf(CorruptLogException.class);
        assertThat(table.commitFile(2)).doesNotExist();
    }
}
