package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CheckpointMetadata;
import dev.deltalog.runtime.ConcurrentDeleteReadException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.PageTokenException;
import dev.deltalog.runtime.PageTokenException.Reason;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.suites.serialization.SampleTable;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.NaiveReplay;
import dev.deltalog.suites.support.RandomHistory;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagingTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/0.1.0");

    @TempDir
    Path root;

    @Property(seed = "1", tries = 60)
    void pagesGiveEachFileOnceWhateverHappensBetweenThem(@ForAll long seed) throws IOException {
        Path table = Files.createTempDirectory("pages");
        try {
            check(new Random(seed), new LogBuilder(table));
        } finally {
            Logs.delete(table);
        }
    }

    private static void check(Random random, LogBuilder builder) {
        List<List<Action>> commits = RandomHistory.commits(random.nextLong(), 30);
        int version = 3 + random.nextInt(18);
        int written = 0;
        while (written <= version) {
            builder.commit(commits.get(written++));
            if (random.nextInt(5) == 0) {
                addShortcut(builder, commits.subList(0, written), random);
            }
        }
        List<AddFile> live = NaiveReplay.of(commits.subList(0, written)).liveFiles();
        UnaryOperator<Scan> refine =
                random.nextBoolean() ? scan -> scan : scan -> scan.filter(Expressions.parse("id > 0"));
        Scan scan = refine.apply(builder.log().snapshot().scan());
        List<AddFile> given = new ArrayList<>();
        int size = 1 + random.nextInt(3);
        ScanPage page = scan.page(size);
        for (given.addAll(page.getFiles()); page.getNextToken().isPresent(); given.addAll(page.getFiles())) {
            String token = page.getNextToken().orElseThrow();
            assertThat(page.getFiles()).hasSize(size);
            assertThat(token).matches("[\\w-]{1,80}");
            if (random.nextBoolean()) {
                builder.commit(commits.get(Math.min(written++, commits.size() - 1)));
            }
            addShortcut(builder, commits.subList(0, version + 1), random);
            if (random.nextInt(3) > 0) {
                scan = refine.apply(
                        builder.log().snapshotAt(ScanPage.versionOf(token)).scan());
            }
            size = 1 + random.nextInt(3);
            page = scan.page(token, size);
            assertThat(page.getFiles())
                    .isNotEmpty()
                    .isEqualTo(scan.page(token, size).getFiles());
        }
        assertThat(given).containsExactlyInAnyOrderElementsOf(live);
    }

    /** Writes a checkpoint of any kind or a compaction, near the end of the commits. It replaces no file. */
    private static void addShortcut(LogBuilder builder, List<List<Action>> commits, Random random) {
        int version = Math.max(1, commits.size() - 1 - random.nextInt(4));
        if (version >= commits.size()) {
            return;
        }
        List<Action> state =
                new ArrayList<>(NaiveReplay.of(commits.subList(0, version + 1)).actions());
        Collections.shuffle(state, random);
        Path classic = builder.file(version, ".checkpoint.parquet");
        IntFunction<Path> part =
                number -> builder.file(version, ".checkpoint.000000000" + number + ".0000000002.parquet");
        int choice = random.nextInt(5);
        if (choice == 0 && !Files.exists(classic)) {
            builder.parquet(classic, CheckpointFormat.CLASSIC.withRowGroupRows(3), state);
        } else if (choice == 1 && !Files.exists(part.apply(1))) {
            builder.parquet(part.apply(1), CheckpointFormat.CLASSIC, state.subList(0, state.size() / 2));
            builder.parquet(part.apply(2), CheckpointFormat.CLASSIC, state.subList(state.size() / 2, state.size()));
        } else if (choice == 2) {
            state.add(CheckpointMetadata.builder().version(version).build());
            builder.json(builder.file(version, ".checkpoint." + new UUID(random.nextLong(), 1) + ".json"), state);
        } else {
            int from = random.nextInt(version);
            builder.compaction(
                    from,
                    version,
                    NaiveReplay.of(commits.subList(from, version + 1)).actions().toArray(Action[]::new));
        }
    }

    @Test
    void aLargeFilteredTableIsPagedAcrossANewCheckpoint() {
        SampleTable.create(root, 9000, true);
        Expression filter = Expressions.parse("region <> 'région 3' AND id > 100");
        Supplier<Scan> afresh =
                () -> Logs.open(root).snapshot().scan().filter(filter).withoutStats();
        Scan kept = afresh.get();
        List<AddFile> expected = kept.files().toList();
        String token = kept.page(700).getNextToken().orElseThrow();

        Logs.open(root).snapshot().checkpoint();

        List<AddFile> inOneProcess = all(kept.page(700), () -> kept, 700);
        assertThat(new HashSet<>(inOneProcess).equals(new HashSet<>(expected))).isTrue();
        assertThat(inOneProcess).hasSameSizeAs(expected);
        assertThat(all(afresh.get().page(token, 1900), afresh, 1900))
                .isEqualTo(inOneProcess.subList(700, expected.size()));
        assertThat(kept.page(token, 1).getFiles())
                .allMatch(file -> file.getStats().isEmpty());
        assertThat(Logs.open(root)
                        .snapshot()
                        .scan()
                        .filter(filter)
                        .page(token, 1)
                        .getFiles())
                .allMatch(file -> file.getStats().isPresent());
    }

    @Test
    void aPageReadsOnlyTheCommitsThatItNeeds() {
        LogBuilder builder = new LogBuilder(root).create();
        IntStream.range(0, 40).forEach(commit -> builder.commit(LogBuilder.adds(commit + "-", 5)));
        builder.checksum(40, LogBuilder.METADATA, LogBuilder.adds("any", 200));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Scan scan = watch.log().snapshot().scan();
        watch.reset();

        ScanPage first = scan.page(5);
        assertThat(watch.opened).hasSizeLessThan(10);

        assertThat(all(first, () -> scan, 5)).hasSize(200);
        assertThat(watch.opened).doesNotHaveDuplicates();
        assertThat(watch.listings).hasValue(0);
        assertThat(watch.openFiles).hasValue(0);
    }

    @Test
    void aFailedReadCanBeTriedAgain() {
        LogBuilder builder = new LogBuilder(root).create();
        IntStream.range(0, 6).forEach(commit -> builder.commit(LogBuilder.adds(commit + "-", 2500)));
        builder.checksum(6, LogBuilder.METADATA, LogBuilder.adds("any", 15_000));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Scan scan = watch.log().snapshot().scan();

        watch.unreadable = name -> name.endsWith("02.json");
        assertThatThrownBy(() -> scan.page(10)).isInstanceOf(StorageException.class);
        watch.unreadable = name -> false;

        assertThat(all(scan.page(4000), () -> scan, 4000)).hasSize(15_000);
    }

    @Test
    void aLimitHoldsAcrossPages() {
        SampleTable.create(root, 40, true);
        Supplier<Scan> afresh =
                () -> Logs.open(root).snapshot().scan().withoutStats().limit(30);

        assertThat(all(afresh.get().page(7), afresh, 7))
                .hasSize(30)
                .allMatch(file -> file.getStats().isEmpty());
        assertThat(afresh.get().page(30).getNextToken()).isEmpty();
        assertThat(afresh.get().limit(0).page(5).getFiles()).isEmpty();
        assertThat(afresh.get().page(Integer.MAX_VALUE).getFiles()).hasSize(30);
        assertThatThrownBy(() -> afresh.get().page(0)).hasMessageContaining("at least 1 file");
    }

    @Test
    void aTokenForAnotherScanIsRefused() {
        Snapshot snapshot = SampleTable.create(root.resolve("a"), 10, true);
        Scan scan = snapshot.scan().filter(Expressions.parse("id > 1"));
        String token = scan.page(2).getNextToken().orElseThrow();

        assertRefused(
                () -> SampleTable.create(root.resolve("b"), 10, true).scan().page(token, 2),
                Reason.OTHER_TABLE,
                "another table");
        assertRefused(
                () -> Logs.open(root.resolve("a")).snapshotAt(0).scan().page(token, 2),
                Reason.OTHER_VERSION,
                "for version 1");
        for (Scan other : List.of(
                snapshot.scan(),
                scan.limit(100),
                scan.trustingFloatMaxima(),
                snapshot.scan().filter(Expressions.parse("id > 2")))) {
            assertRefused(() -> other.page(token, 2), Reason.OTHER_FILTER, "another filter or limit");
        }
        assertThat(snapshot.scan()
                        .filter(Expressions.parse("(id>1)"))
                        .page(token + "\r\n", 2)
                        .getFiles())
                .hasSize(2);
    }

    @Test
    void aDamagedTokenIsRefused() {
        Scan scan = SampleTable.create(root, 10, false).scan();
        String token = scan.page(2).getNextToken().orElseThrow();
        List<String> damaged =
                new ArrayList<>(List.of(token + "A", token + token, "../../other/_delta_log/0.json", "é"));
        for (int i = 0; i < token.length(); i++) {
            damaged.add(token.substring(0, i));
            damaged.add(token.substring(0, i) + (token.charAt(i) == 'A' ? 'B' : 'A') + token.substring(i + 1));
        }

        damaged.forEach(text -> assertRefused(() -> scan.page(text, 2), Reason.DAMAGED, "damaged"));
        assertRefused(() -> ScanPage.versionOf("7"), Reason.DAMAGED, "damaged");
    }

    @Test
    void aChangedTokenWithARightCrcReadsNothingElse() {
        SampleTable.create(root, 10, false);
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Scan scan = watch.log().snapshot().scan();
        for (int before : new int[] {2, 7}) {
            String token = scan.page(before).getNextToken().orElseThrow();
            List<AddFile> expected = scan.page(token, 2).getFiles();
            byte[] original = Base64.getUrlDecoder().decode(token);
            int end = original.length - Integer.BYTES;
            for (int at = 0; at < end; at++) {
                for (int value : new int[] {-1, 0, 1, 2, 127, -113}) {
                    ByteBuffer bytes = ByteBuffer.wrap(original.clone()).put(at, (byte) value);
                    CRC32 crc = new CRC32();
                    crc.update(bytes.array(), 0, end);
                    String changed = Base64.getUrlEncoder()
                            .withoutPadding()
                            .encodeToString(
                                    bytes.putInt(end, (int) crc.getValue()).array());
                    try {
                        assertThat(scan.page(changed, 2).getFiles()).isEqualTo(expected);
                    } catch (PageTokenException refused) {
                        assertThat(refused).hasMessageStartingWith("The page token");
                    }
                }
            }
        }
        assertThat(watch.opened).allMatch(name -> name.matches("\\d{20}\\..*|_last_checkpoint"));
    }

    @Test
    void aTokenExpiresWithItsLogFiles() throws IOException {
        List<AddFile> files = LogBuilder.adds("f", 100);
        LogBuilder builder =
                new LogBuilder(root).create().commit(files).checkpoint(1, files).commit(LogBuilder.add("late"));
        Scan opened = builder.log().snapshot().scan();
        String token = opened.page(10).getNextToken().orElseThrow();
        opened.page(1);
        builder.log().snapshot().checkpoint();

        builder.deleteCommits(0, 1);
        assertThat(builder.log().snapshot().scan().page(token, 500).getFiles()).hasSize(91);

        List<AddFile> reversed = new ArrayList<>(files);
        Collections.reverse(reversed);
        builder.checkpoint(1, reversed);
        assertRefused(() -> builder.log().snapshot().scan().page(token, 5), Reason.EXPIRED, "have changed");

        Files.delete(builder.file(1, ".checkpoint.parquet"));
        assertRefused(
                () -> builder.log().snapshot().scan().page(token, 5), Reason.EXPIRED, "the checkpoint of version 1");
    }

    @Test
    void aSnapshotThatOutlivesItsCheckpointSaysSoToo() throws IOException {
        List<Action> state = LogBuilder.withHeader(LogBuilder.adds("f", 100));
        LogBuilder builder = new LogBuilder(root).commit(state).commit(LogBuilder.add("late"));
        Path checkpoint = builder.file(0, ".checkpoint." + new UUID(1, 1) + ".json");
        state.add(CheckpointMetadata.builder().version(0).build());
        Scan scan = builder.json(checkpoint, state).log().snapshot().scan();
        String token = scan.page(5).getNextToken().orElseThrow();
        Files.delete(checkpoint);

        assertRefused(() -> scan.page(token, 100), Reason.EXPIRED, "gone");
    }

    @Test
    void aPageInATransactionCountsAsARead() {
        Snapshot snapshot = SampleTable.create(root, 10, false);
        Transaction reader = snapshot.newTransaction();
        AddFile seen = reader.scan().page(1).getFiles().get(0);
        snapshot.newTransaction().remove(seen.remove()).commit("DELETE");

        assertThatThrownBy(() -> reader.add(LogBuilder.add("new")).commit("WRITE"))
                .isInstanceOf(ConcurrentDeleteReadException.class);
    }

    /** Never change these tokens: servers hand them out, and get them back after an upgrade. */
    @Test
    void tokensOfTheFirstFormatStillWork() {
        DeltaLog log = Logs.open(RELEASED.toAbsolutePath());
        Scan filtered =
                log.snapshotAt(4).scan().filter(Expressions.parse("id >= 0")).limit(1000);

        assertThat(rest(log.snapshotAt(3).scan(), "AYqdbamieQ8DiotyQ6-n-gKK0iCnGc_cAgADih_RGG5eagAImM7_"))
                .as("in a classic checkpoint")
                .containsExactly("00005", "00004", "00003", "00001", "00000");
        assertThat(rest(filtered, "AYqdbamieQ8EingJHuJN6wKK0iCnGc_cBAEDikn1ThI5rAAThqm8"))
                .as("in a compaction")
                .containsExactly("00006", "00005", "00004", "00003");
        assertThat(rest(log.snapshotAt(5).scan(), "AYqdbamieQ8FiotyQ6-n-gWKUd3AV_62BQABil4HCzOquwDDsGVl"))
                .as("in a sidecar")
                .containsExactly("00007", "00005", "00004", "00003");
    }

    private static Stream<String> rest(Scan scan, String token) {
        return scan.page(token, 100).getFiles().stream()
                .map(file -> file.getPath().replaceAll(".*part-|\\.parquet", ""));
    }

    private static List<AddFile> all(ScanPage first, Supplier<Scan> scans, int size) {
        List<AddFile> files = new ArrayList<>(first.getFiles());
        for (ScanPage page = first; page.getNextToken().isPresent(); files.addAll(page.getFiles())) {
            page = scans.get().page(page.getNextToken().orElseThrow(), size);
        }
        return files;
    }

    private static void assertRefused(ThrowingCallable call, Reason reason, String words) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        PageTokenException.class,
                        refusal -> assertThat(refusal.getReason()).isEqualTo(reason));
    }
}
