package dev.deltalog.unity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.unity.CatalogProxy.Answer;
import dev.deltalog.unity.CatalogProxy.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnityFaultsTest extends WithCatalogServer {
    enum Fault {
        THROTTLED,
        BACKLOG,
        LOCKED,
        FAILS_BEFORE,
        FAILS_AFTER,
        ANSWER_LOST,
        /** The request reaches the server only when the next one does. */
        ARRIVES_LATE
    }

    private final Queue<Request> delayed = new ConcurrentLinkedQueue<>();

    private Answer strike(Fault fault, Request request, Supplier<Answer> server) {
        if (fault == Fault.FAILS_AFTER || fault == Fault.ANSWER_LOST) {
            Answer unused = server.get();
        } else if (fault == Fault.ARRIVES_LATE) {
            delayed.add(request);
        }
        return switch (fault) {
            case THROTTLED, BACKLOG ->
                Answer.error(
                        429,
                        fault == Fault.BACKLOG && request.commits()
                                ? "ResourceExhaustedException"
                                : "TooManyRequestsException",
                        "injected");
            case LOCKED -> Answer.error(409, "UpdateRequirementConflictException", "injected");
            case FAILS_BEFORE, FAILS_AFTER -> Answer.error(500, "CommitStateUnknownException", "injected");
            case ANSWER_LOST, ARRIVES_LATE -> Answer.NONE;
        };
    }

    enum Outcome {
        ACKNOWLEDGED,
        FAILED,
        UNKNOWN
    }

    @Test
    void threeWritersLoseNothingAndAreToldTheTruth() {
        DeltaLog log = createOrders();
        Random random = new Random(13);
        AtomicInteger commits = new AtomicInteger();
        AtomicInteger commitFaults = new AtomicInteger();
        proxy.intercept((request, proceed) -> {
            Optional.ofNullable(delayed.poll()).ifPresent(proxy::forward);
            if (request.commits() && commits.incrementAndGet() % 3 == 0) {
                // Counted and in turn, so that a commit meets every kind however the threads run.
                return strike(Fault.values()[commitFaults.getAndIncrement() % Fault.values().length], request, proceed);
            }
            return random.nextInt(20) == 0
                    ? strike(Fault.values()[random.nextInt(Fault.values().length)], request, proceed)
                    : proceed.get();
        });
        Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(3);
        Stream.of("a", "b", "c")
                .map(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 10).forEach(n -> outcomes.put(writer + n, tryToAppend(writer + n))),
                        threads))
                .toList()
                .forEach(CompletableFuture::join);
        threads.shutdown();
        proxy.behave();

        List<String> added = log.changes(1)
                .flatMap(commit -> commit.getActions().stream())
                .filter(AddFile.class::isInstance)
                .map(add -> ((AddFile) add).getPath())
                .toList();
        assertThat(added).doesNotHaveDuplicates();
        outcomes.forEach((path, outcome) -> {
            if (outcome != Outcome.UNKNOWN) {
                assertThat(added.contains(path))
                        .as("whether %s stands, which was %s", path, outcome)
                        .isEqualTo(outcome == Outcome.ACKNOWLEDGED);
            }
        });
        assertThat(outcomes.values())
                .hasSize(30)
                .filteredOn(Outcome.ACKNOWLEDGED::equals)
                .hasSizeGreaterThan(25);
        assertThat(commitFaults).hasValueGreaterThanOrEqualTo(Fault.values().length);
        log.backfill();
        assertThat(LogVerification.of(log).getProblems()).isEmpty();
    }

    private Outcome tryToAppend(String path) {
        try {
            append(unity.table(orders).log(), path);
            return Outcome.ACKNOWLEDGED;
        } catch (CommitOutcomeUnknownException e) {
            return Outcome.UNKNOWN;
        } catch (DeltaLogException e) {
            return Outcome.FAILED;
        }
    }

    @Test
    void aTokenThatExpiresAfterALostAnswerLeavesTheOutcomeUnknown() {
        DeltaLog log = createOrders();
        AtomicBoolean expired = new AtomicBoolean();
        proxy.intercept((request, proceed) -> {
            if (expired.get()) {
                return Answer.error(401, "NotAuthorizedException", "expired");
            }
            expired.set(request.commits());
            return request.commits() ? strike(Fault.FAILS_AFTER, request, proceed) : proceed.get();
        });

        assertThatThrownBy(() -> append(log, "a")).isInstanceOf(CommitOutcomeUnknownException.class);
        proxy.behave();
        assertThat(paths(log)).containsExactly("a");
    }

    @Test
    void aRefusalOrEndlessThrottlingCommitsNothing() {
        DeltaLog log = createOrders();
        proxy.intercept(
                (request, proceed) -> request.commits() ? strike(Fault.THROTTLED, request, proceed) : proceed.get());
        assertThatThrownBy(() -> append(log, "a"))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("429");

        proxy.intercept((request, proceed) -> request.commits() ? new Answer(403, "<html>") : proceed.get());
        assertThatThrownBy(() -> append(log, "a"))
                .isNotInstanceOf(CommitOutcomeUnknownException.class)
                .hasMessageContainingAll("version 1 of " + orders, "403");
        assertThat(paths(log)).isEmpty();
    }

    @Test
    void aCreationWhoseAnswerIsLostStands() {
        AtomicBoolean first = new AtomicBoolean(true);
        proxy.intercept((request, proceed) -> request.namesATable() && first.getAndSet(false)
                ? strike(Fault.FAILS_AFTER, request, proceed)
                : proceed.get());

        assertThat(createOrders().snapshot().getVersion()).isZero();
        assertThat(proxy.requests).filteredOn(Request::namesATable).hasSize(2);
    }

    @Test
    void aCatalogThatNamesAStrangeFileIsNotBelieved() {
        DeltaLog log = createOrders();
        proxy.intercept((request, proceed) -> request.reportsPublishing() ? new Answer(403, "") : proceed.get());
        append(log, "a");
        proxy.intercept((request, proceed) ->
                new Answer(200, proceed.get().body().replace("\"file-name\":\"", "\"file-name\":\"../")));

        assertThatThrownBy(log::snapshot)
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("no staged commit");
    }
}
