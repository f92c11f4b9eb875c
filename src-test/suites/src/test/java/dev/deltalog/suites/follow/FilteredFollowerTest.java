package dev.deltalog.suites.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FileIdentity;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.runtime.follow.RefusedChangeException;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A filtered follower against a filtered scan, while the partition column changes its type. */
class FilteredFollowerTest {
    private static final int VERSIONS = 8;

    /** As a string, 10 matches. As a number, it does not. */
    private static final Expression FILTER = Expressions.parse("p < '2'");

    @Property(seed = "1", tries = 40)
    void theCopyEqualsTheScan(@ForAll long seed) throws IOException {
        Path root = Files.createTempDirectory("filtered");
        try {
            Random random = new Random(seed);
            LogBuilder table = new LogBuilder(root).commit(LogBuilder.PROTOCOL, partitionedBy("STRING"));
            DeltaLog log = table.log();
            FollowOffset offset = FollowOffset.now(log);
            Set<FileIdentity> copy = new HashSet<>();
            for (int version = 1; version < VERSIONS; version++) {
                List<AddFile> before = log.snapshot().files().toList();
                table.commit(nextCommit(version, before, random));
                Set<FileIdentity> matching = log.snapshot()
                        .scan()
                        .filter(FILTER)
                        .files()
                        .map(FileIdentity::of)
                        .collect(Collectors.toSet());
                try {
                    offset = catchUp(log, offset, copy);
                } catch (RefusedChangeException e) {
                    assertThat(log.snapshot().files().filter(before::contains).map(FileIdentity::of))
                            .as("only a file that stays and changes sides is a reason to refuse")
                            .anyMatch(file -> copy.contains(file) != matching.contains(file));
                    copy.clear();
                    offset = catchUp(log, FollowOffset.startOf(log.snapshot()), copy);
                }
                assertThat(copy).as("version %d", version).isEqualTo(matching);
            }
        } finally {
            Logs.delete(root);
        }
    }

    /** Each change comes from a new follower, which starts in the middle of the commit. */
    private static FollowOffset catchUp(DeltaLog log, FollowOffset start, Set<FileIdentity> copy) {
        try (Follower follower = Follower.of(log, start).filter(FILTER).maxFiles(1)) {
            ChangeBatch batch = follower.next();
            for (FileChange change : batch.getChanges()) {
                change.getRemoved().map(FileIdentity::of).ifPresent(copy::remove);
                change.getAdded().map(FileIdentity::of).ifPresent(copy::add);
            }
            return batch.isEmpty() ? batch.getNextOffset() : catchUp(log, batch.getNextOffset(), copy);
        }
    }

    private static List<Action> nextCommit(int version, List<AddFile> live, Random random) {
        List<Action> actions = new ArrayList<>();
        if (random.nextBoolean()) {
            actions.add(partitionedBy(List.of("STRING", "INT", "BIGINT").get(random.nextInt(3))));
        }
        for (AddFile file : live) {
            if (random.nextInt(3) > 0) {
                RemoveFile remove = file.remove();
                actions.add(random.nextInt(4) == 0 ? remove.withPartitionValues(null) : remove);
                if (random.nextBoolean()) {
                    actions.add(file.withDeletionVector(DeletionVectors.inline(RowIndexes.of(version))));
                }
            }
        }
        String value = List.of("1", "10", "3").get(random.nextInt(3));
        actions.add(LogBuilder.add("f" + version).withPartitionValues(StringMap.of("p", value)));
        return actions;
    }

    private static Metadata partitionedBy(String type) {
        return LogBuilder.METADATA
                .withSchemaString(StructType.fromSql("id INT, p " + type).toJson())
                .withPartitionColumns(List.of("p"));
    }
}
