package dev.deltalog.interop.stores;

import static dev.deltalog.interop.stores.StoreFixture.paths;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.interop.stores.CountingProxy.Request;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the requests that an S3 server gets from S3A, for a table with a long log. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class RequestCounts {
    static final String STREAM_TYPE = "fs.s3a.input.stream.type";

    CountingProxy proxy;
    private DeltaLog log;

    abstract int commits();

    abstract String bucket();

    /** Puts a {@link LongLog} under the prefix, and returns the server's endpoint. */
    abstract String startWithLog(String prefix, java.nio.file.Path scratch) throws Exception;

    abstract Map<String, String> settings(String endpoint);

    @BeforeAll
    void openTheTable(@TempDir java.nio.file.Path scratch) throws Exception {
        String root = UUID.randomUUID() + "/my table";
        proxy = new CountingProxy(startWithLog(root + "/_delta_log/", scratch));
        log = DeltaLog.forTable(configuration(proxy.endpoint()), "s3a://" + bucket() + "/" + root);
    }

    @AfterAll
    void stopTheProxy() {
        proxy.close();
    }

    /** Pages are as long as Amazon's. The classic stream has no cache, which would hide requests. */
    Configuration configuration(String endpoint, String... settings) {
        Configuration configuration = new Configuration();
        settings(endpoint).forEach(configuration::set);
        configuration.setInt("fs.s3a.paging.maximum", 1_000);
        configuration.set(STREAM_TYPE, "classic");
        StringMap.of(settings).forEach(configuration::set);
        return configuration;
    }

    List<Request> requestsOf(Runnable operation) {
        proxy.takeRequests();
        operation.run();
        List<Request> requests = proxy.takeRequests();
        // S3A asks for a listing's next page in the background, so that request may be left over from an earlier
        // operation.
        Set<String> started = requests.stream()
                .filter(request -> !isNextPage(request))
                .map(RequestCounts::listingOf)
                .collect(Collectors.toSet());
        return requests.stream()
                .filter(request -> started.contains(listingOf(request)))
                .toList();
    }

    private static boolean isNextPage(Request request) {
        return request.target().contains("continuation-token");
    }

    /** The same for all pages of a listing. */
    private static String listingOf(Request request) {
        return request.target().replaceFirst("continuation-token=[^&]*&|&continuation-token=[^&]*$", "");
    }

    private <T> T counted(String operation, int limit, Supplier<T> work) {
        List<T> result = new ArrayList<>();
        List<Request> requests = requestsOf(() -> result.add(work.get()));
        System.out.println(commits() + " commits, " + operation + ": " + requests.size());
        assertThat(requests).as(operation).hasSizeLessThanOrEqualTo(limit);
        return result.get(0);
    }

    private static Transaction appendTo(Snapshot snapshot) {
        return snapshot.newTransaction()
                .add(StoreFixture.file("f" + snapshot.getVersion()))
                .vouchForFiles();
    }

    /** Appends until the version ends in the digit. */
    private long appendUntil(int lastDigit) {
        Snapshot snapshot = log.snapshot();
        do {
            snapshot = appendTo(snapshot).commit("WRITE").snapshot();
        } while (snapshot.getVersion() % 10 != lastDigit);
        return snapshot.getVersion();
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void openUpdateAndAppend(String stream) {
        appendUntil(0);
        Configuration settings = configuration(proxy.endpoint(), STREAM_TYPE, stream);
        DeltaLog own = DeltaLog.forTable(settings, log.getTableRoot());
        Path other = new Path(log.getTableRoot(), "_" + stream);
        counted(
                "a client's first write, with its probe",
                6,
                () -> Storages.forPath(settings, other).putIfAbsent(other, out -> {}));

        Snapshot opened = counted("open", 4, own::snapshot);
        assertThat(counted("update", 1, opened::update)).isSameAs(opened);
        CommitResult first = counted("append", 4, () -> appendTo(opened).commit("WRITE"));
        Snapshot next = counted("CommitResult.snapshot", 1, first::snapshot);
        counted("append to that snapshot", 4, () -> appendTo(next).commit("WRITE"));
        assertThat(counted("update by one commit", 2, next::update).getVersion())
                .isEqualTo(opened.getVersion() + 2);
    }

    @Test
    void anOpenReadsEachCommitSinceTheNewestChecksum() {
        long checkpointed = appendUntil(0);
        appendUntil(3);
        Storage storage = Storages.forPath(configuration(proxy.endpoint()), log.getTableRoot());
        LongStream.rangeClosed(checkpointed + 1, checkpointed + 3)
                .forEach(version -> storage.delete(FileNames.checksumFile(log.getLogPath(), version)));

        assertThat(counted("open, 3 commits after the checksum", 4 + 3, log::snapshot)
                        .getVersion())
                .isEqualTo(checkpointed + 3);
    }

    @Test
    @Order(1)
    void historyChangesAndTravel() {
        appendUntil(0);
        long latest = appendUntil(1);

        assertThat(counted("history", 13, () -> log.history().limit(10).toList()))
                .hasSize(10);
        List<Instant> times = counted(
                "history with times",
                14,
                () -> log.history().limit(10).map(Commit::getTimestamp).toList());
        assertThat(counted(
                        "changes with nothing new",
                        1,
                        () -> log.changes(latest + 1).toList()))
                .isEmpty();
        assertThat(counted("changes of one commit", 2, () -> log.changes(latest).toList()))
                .hasSize(1);
        counted("travel to a recent version", 2, () -> log.snapshotAt(latest - 25));
        counted("travel to an old version", 3, () -> log.snapshotAt(commits() / 10));

        List<Request> byTime = requestsOf(
                () -> assertThat(log.snapshotAt(times.get(5)).getVersion()).isEqualTo(latest - 5));
        assertThat(byTime)
                .filteredOn(request -> !isNextPage(request))
                .as("one listing, and the checksums of two versions")
                .hasSize(3);
    }

    /** It comes last, because the features that it adds to the shared table stay. */
    @Order(Integer.MAX_VALUE)
    @ParameterizedTest
    @CsvSource({"classic, false, 34", "v2, true, 40"})
    void anAppendThatCheckpoints(String policy, String inCommitTimestamps, int limit) {
        setProperties(policy, inCommitTimestamps);
        appendUntil(0);
        appendUntil(9);
        Snapshot opened = log.snapshot();

        CommitResult result =
                counted(policy + " checkpoint", limit, () -> appendTo(opened).commit("WRITE"));
        assertThat(result.getCheckpoint()).isPresent();
        Snapshot next = counted("its snapshot", 1, result::snapshot);
        counted("the next append", 4, () -> appendTo(next).commit("WRITE"));
        assertThat(paths(next)).hasSize(paths(opened).size() + 1);
    }

    private void setProperties(String policy, String inCommitTimestamps) {
        log.snapshot()
                .newTransaction()
                .setProperty("delta.checkpointPolicy", policy)
                .setProperty("delta.enableInCommitTimestamps", inCommitTimestamps)
                .upgradeProtocol()
                .commit("SET");
    }
}
